#include "ui/steps/step_rows.h"

#include <algorithm>
#include <array>

namespace shadestep::ui {
namespace {

constexpr GroupKind optimiser_group{StepGroup::optimiser, "Optimiser",
                                    "SPIRV-Tools' passes, from inlining to SSA and unrolling. They "
                                    "run only while this is open, and "
                                    "the steps after them then start from their result.",
                                    ActionId{"The optimiser's steps"}, shifted(plain('O'))};
constexpr GroupKind machine_group{StepGroup::machine, "Machine code",
                                  "What the driver makes of the shader, down to a GPU's "
                                  "instructions. It is asked only while this "
                                  "is open.",
                                  ActionId{"The driver's steps"}, shifted(plain('I'))};

}  // namespace

std::span<const GroupKind> group_kinds() {
  static constexpr std::array kinds{optimiser_group, machine_group};
  return kinds;
}

std::vector<StepRow> step_rows(std::span<const Step> steps) {
  std::vector<StepRow> rows;
  rows.reserve(steps.size());
  for (size_t index = 0; index < steps.size(); ++index) {
    rows.push_back({.step = index});
  }
  const auto spirv = std::ranges::find(steps, StepForm::spirv, &Step::form);
  if (spirv != steps.end()) {
    const auto listings = std::ranges::find(steps, StepGroup::machine, &Step::group);
    rows.insert(rows.begin() + (listings - steps.begin()), {&group_kinds().back()});
    rows.insert(rows.begin() + (spirv - steps.begin()) + 1, {&group_kinds().front()});
  }
  return rows;
}

}  // namespace shadestep::ui
