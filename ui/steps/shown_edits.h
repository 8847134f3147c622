// The edits that the Edits pane lists, and that `N` goes through.

#pragma once

#include "ui/steps/steps.h"

namespace shadestep::ui {

// Whether the step on show is compared with a base through passes, which give their edits.
bool compares_passes(const Steps& steps);

// Those of the step on show, or of all the passes between it and its base.
struct ShownEdits {
  explicit ShownEdits(const Model& model);

  bool empty() const { return edits.empty() && respellings.empty() && of_link.empty(); }

  const StepView* view = nullptr;  // Which the next two are of.
  std::span<const EditLine> edits;
  std::span<const EditLine> respellings;
  std::span<const LinkLine> of_link;
};

// The edits, and then the respellings too if the user has unfolded them.
std::vector<EditLine> listed_edits(const Model& model);

}  // namespace shadestep::ui
