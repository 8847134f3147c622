// A step as SPIR-V assembly, or in its target's language. It runs on a worker.

#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "ui/steps/compiling.h"

namespace shadestep::ui {

struct WriteRequest {
  static constexpr bool outdates_older = true;

  std::shared_ptr<const Lowered> lowered;
  size_t step = 0;
  bool spirv = false;
  DiscardMode discard = DiscardMode::kill;

  bool operator==(const WriteRequest&) const = default;
};

struct OutputText {
  WriteRequest request;
  std::optional<Failure> failure;
  CodeText code;
  std::vector<Node> origins;  // For each line, the node of the step that it came from, or none.
};

OutputText write_text(const WriteRequest& request);

}  // namespace shadestep::ui
