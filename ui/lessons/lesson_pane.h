// The page of the lesson that is open, or the mistakes in its file.

#pragma once

#include <utility>

#include "ui/model/window.h"

namespace shadestep::ui {

class LessonPane {
 public:
  void draw(const Window& window, Rect area, Rect tools);

 private:
  void draw_page(const Window& window);

  Watch<std::pair<const void*, size_t>> page_;
  Watch<bool> revealed_;
  int frames_to_scroll_ = 0;  // To the answer, which has no height until it has been drawn.
};

}  // namespace shadestep::ui
