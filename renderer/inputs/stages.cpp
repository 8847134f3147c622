#include "renderer/inputs/stages.h"

#include <algorithm>

namespace shadestep {

const Step& PlannedStage::at(size_t step) const {
  return lowering.steps[std::min(step, lowering.steps.size() - 1)];
}

const PlannedStage& PlannedStages::chosen() const {
  return *std::ranges::find(stages, StageOrigin::chosen, &PlannedStage::origin);
}

const PlannedStage* PlannedStages::find(Stage stage) const {
  const auto found = std::ranges::find(stages, stage, &PlannedStage::stage);
  return found == stages.end() ? nullptr : &*found;
}

}  // namespace shadestep
