// The Cost pane: a table of the steps that change the code, or of the frame's calls.

#pragma once

#include "ui/model/window.h"

namespace shadestep::ui {

class CostPanel {
 public:
  void draw(const Window& window, Rect area, Rect tools);

 private:
  Watch<std::pair<size_t, bool>> selected_;
};

}  // namespace shadestep::ui
