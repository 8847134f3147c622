#include "renderer/inputs/stages.h"

#include <algorithm>

namespace shadestep {

const PassResult& PlannedStage::at(size_t tree) const {
  return lowering.steps[std::min(tree, lowering.steps.size() - 1)];
}

const PlannedStage& PlannedStages::chosen() const {
  return *std::ranges::find(stages, StageOrigin::chosen, &PlannedStage::origin);
}

const PlannedStage* PlannedStages::find(Stage stage) const {
  const auto found = std::ranges::find(stages, stage, &PlannedStage::stage);
  return found == stages.end() ? nullptr : &*found;
}

}  // namespace shadestep
