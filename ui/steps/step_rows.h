// The rows of the list of steps: each step, and a heading for each group, open or folded.

#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "renderer/plan/steps.h"
#include "ui/model/registry.h"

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

// A list that ends before SPIR-V has no groups.
std::vector<StepRow> step_rows(std::span<const Step> steps);

}  // namespace shadestep::ui
