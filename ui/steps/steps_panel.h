// The list of steps, with each one's edits and its switch.

#pragma once

#include "ui/model/frame.h"

namespace shadestep::ui {

class StepsPanel {
 public:
  void draw(const Frame& frame, Rect area);

 private:
  Watch<std::tuple<size_t, float, float>> selected_;  // And the heights of the list and of a row.
};

}  // namespace shadestep::ui
