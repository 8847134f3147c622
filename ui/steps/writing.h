// The text of a step that is no tree. It runs on a worker.

#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "ui/steps/compiling.h"

namespace shadestep::ui {

struct WriteRequest {
  static constexpr bool outdates_older = true;

  std::shared_ptr<const Lowered> lowered;
  Step step;
  DiscardMode discard = DiscardMode::kill;

  bool operator==(const WriteRequest& other) const {
    return lowered == other.lowered && step.name == other.step.name &&
           step.tree == other.step.tree && step.run == other.step.run && discard == other.discard;
  }
};

struct OutputText {
  WriteRequest request;
  std::optional<Failure> failure;
  CodeText code;
  std::vector<Node> origins;  // For each line, the node of the step that it came from, or none.
  std::vector<ForcedEdit> edits;
  std::shared_ptr<const StepView> diff;  // For a step of the optimiser.
};

// What the Output tab shows at a step.
Step output_at(const Step& step, Target target, bool spirv);
OutputText write_output(const WriteRequest& request);

}  // namespace shadestep::ui
