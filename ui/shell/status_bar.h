// The bottom line of the window, and the notice that floats above it.

#pragma once

#include "ui/model/frame.h"

namespace shadestep::ui {

void draw_status_bar(const Frame& frame, Rect bar);
void draw_notice(const Frame& frame, Rect area);

}  // namespace shadestep::ui
