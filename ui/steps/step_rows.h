// The rows of the list of steps: each step that is not folded away, and a heading for each group,
// open or folded.

#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "ui/model/registry.h"
#include "ui/steps/steps.h"

namespace shadestep::ui {

struct GroupKind {
  StepGroup group = StepGroup::none;
  std::string_view title;
  std::string_view summary;
  ActionId action;  // It opens the group, or folds it.
  Chord chord;
};

std::span<const GroupKind> group_kinds();

struct StepRow {
  const GroupKind* heading = nullptr;
  size_t step = 0;  // If it is no heading.
};

// Whether it is an idle pass that lists fold away. What the user has done to a list stays in sight.
bool folds_away(const Step& step);

// The step on show and its base always have a row. A list that ends before SPIR-V has no groups.
std::vector<StepRow> step_rows(const Steps& steps);

}  // namespace shadestep::ui
