// What the selected step is for, above its diff.

#pragma once

#include "ui/model/frame.h"

namespace shadestep::ui {

// Takes the room that it needs off the top of `area`.
void draw_explanation(const Frame& frame, Rect& area);
// For a pass that did nothing: why, and its own example of what it would do.
void draw_idle_pass(const Frame& frame, Rect area);

}  // namespace shadestep::ui
