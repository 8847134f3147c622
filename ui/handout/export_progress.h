// The box in the window's corner that shows an export under way.

#pragma once

#include "ui/model/window.h"

namespace shadestep::ui {

// While a page is being made: how far it has got, and a button that cancels it.
void draw_export_progress(const Window& window, Rect area);

}  // namespace shadestep::ui
