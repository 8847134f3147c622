#include "ui/steps/shown_edits.h"

#include <algorithm>

#include "ui/steps/comparison.h"

namespace shadestep::ui {

bool compares_passes(const Steps& steps) {
  const Step* base = steps.lowered() != nullptr ? steps.base_step() : nullptr;
  const Step* later = base != nullptr ? std::max(base, &steps.current()) : nullptr;
  return later != nullptr && !later->is_output() && !later->is_link();
}

ShownEdits::ShownEdits(const Model& model) {
  const Steps& steps = model.get<Steps>();
  if (compares_passes(steps)) {
    const StepComparison& comparison = model.get<StepComparison>();
    view = comparison.is_current() ? comparison.compared()->view.get() : nullptr;
  } else if (steps.lowered() != nullptr) {
    const bool has_edits = steps.current().applies_pass() || steps.current().optimises();
    view = has_edits ? steps.diff_view().get() : nullptr;
    of_link = steps.link_edits();
  }
  if (view != nullptr) {
    edits = view->edits;
    respellings = view->respellings;
  }
}

std::vector<EditLine> listed_edits(const Model& model) {
  const ShownEdits shown(model);
  std::vector<EditLine> listed(shown.edits.begin(), shown.edits.end());
  if (model.get<Steps>().shows_respellings) {
    std::ranges::copy(shown.respellings, std::back_inserter(listed));
  }
  return listed;
}

}  // namespace shadestep::ui
