// Below the code: the list of problems.

#pragma once

#include "ui/editor/problems.h"
#include "ui/model/frame.h"

namespace shadestep::ui {

class ProblemsPanel {
 public:
  void draw(const Frame& frame, Rect area, Rect tools);

 private:
  Watch<std::optional<size_t>> problem_;
};

}  // namespace shadestep::ui
