// The bottom line of the window, and the notice that floats above it.

#pragma once

#include <string_view>

#include "ui/model/frame.h"

namespace shadestep::ui {

// `readout` is about whatever is under the pointer.
void draw_status_bar(const Frame& frame, Rect bar, std::string_view readout);
void draw_notice(const Frame& frame, Rect area);

}  // namespace shadestep::ui
