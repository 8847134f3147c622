// The list of steps, with each one's edits and its switch.

#pragma once

#include "ui/model/window.h"
#include "ui/steps/steps.h"

namespace shadestep::ui {

// What a later feature has to say of each step.
struct StepMark {
  void (*draw)(const Window& window, Rect& row, const Step& step);  // Off the right of its row.
  std::string (*hint)(const Window& window, const Step& step);
};

class Rows;
struct StepRow;

class StepsPanel {
 public:
  void draw(const Window& window, Rect area, Rect tools);

 private:
  void reveal_opened_group(const Rows& rows, std::span<const StepRow> all,
                           std::span<const Step> steps);

  std::map<StepGroup, size_t> group_sizes_;
  Watch<std::tuple<size_t, float, size_t>> selected_;  // And the list's height, and its rows.
};

}  // namespace shadestep::ui
