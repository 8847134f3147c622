// Divides the window among the panes on show.

#pragma once

#include <vector>

#include "ui/model/window.h"

namespace shadestep::ui {

struct PanePlace {
  PaneId pane;
  Rect area;
};

// Draws the splitters between them. They come in the order in which the keyboard visits them.
std::vector<PanePlace> place_panes(const Window& window, Rect area);

}  // namespace shadestep::ui
