// The card of the first start: what this is, and three ways in. It is in the way of nothing, since
// any shortcut, or a click beside it, puts it away and does what it always does.

#pragma once

#include "ui/model/window.h"

namespace shadestep::ui {

Command show_welcome();
Command open_first_lesson();
void draw_welcome(const Window& window, Rect area);

}  // namespace shadestep::ui
