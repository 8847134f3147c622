// The bottom line of the window, and the notice that floats above it.

#pragma once

#include "ui/model/window.h"

namespace shadestep::ui {

// `focus_keys` takes the place of the usual keys, unless it is empty.
void draw_status_bar(const Window& window, Rect bar, std::string_view focus_keys);
void draw_notice(const Window& window, Rect area);

}  // namespace shadestep::ui
