// The values that a number field takes.

#pragma once

#include <limits>

namespace shadestep::ui {

// Dragging stays within it.
struct NumberRange {
  bool whole = false;
  double low = std::numeric_limits<float>::lowest();
  double high = std::numeric_limits<float>::max();
};

}  // namespace shadestep::ui
