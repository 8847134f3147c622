// What the open shader offers to run: its entry points, and its plain functions.

#pragma once

#include "ui/steps/steps.h"

namespace shadestep::ui {

struct EntryChoice {
  std::string name;
  std::optional<Stage> stage;  // None for a plain function.
};

// The entry points come first. A frame's call can only be one of those.
std::vector<EntryChoice> entry_choices(const Model& model);
// Empty if nothing runs.
std::string chosen_entry(const Model& model);

// In place of an entry point, until one is chosen again.
struct CallFunction {
  std::string name;

  void operator()(Model& model) const;
};

}  // namespace shadestep::ui
