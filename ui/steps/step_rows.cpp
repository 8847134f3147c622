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

bool folds_away(const Step& step) {
  return step.idle() && !step.switched_off() && !step.failed && !step.foreign && !step.is_own();
}

std::vector<StepRow> step_rows(const Steps& steps) {
  const std::span<const Step> all = steps.all();
  const auto spirv = std::ranges::find(all, StepForm::spirv, &Step::form);
  const auto listings = std::ranges::find(all, StepGroup::machine, &Step::group);
  std::vector<StepRow> rows;
  for (auto step = all.begin(); step != all.end(); ++step) {
    if (steps.shows_idle_passes || !folds_away(*step) || step->name == steps.base ||
        &*step == &steps.current()) {
      rows.push_back({.step = static_cast<size_t>(step - all.begin())});
    }
    if (step == spirv) {
      rows.push_back({&group_kinds().front()});
    }
    if (step + 1 == listings && spirv != all.end()) {
      rows.push_back({&group_kinds().back()});
    }
  }
  return rows;
}

}  // namespace shadestep::ui
