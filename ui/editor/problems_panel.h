// Below the code: the list of problems.

#pragma once

#include "ui/editor/problems.h"
#include "ui/model/window.h"

namespace shadestep::ui {

class ProblemsPanel {
 public:
  void draw(const Window& window, Rect area, Rect tools);

 private:
  Watch<std::optional<size_t>> problem_;
};

}  // namespace shadestep::ui
