// The page of the lesson that is open, or the mistakes in its file.

#pragma once

#include <utility>

#include "ui/lessons/goal_view.h"
#include "ui/lessons/lesson_progress.h"

namespace shadestep::ui {

class LessonPane {
 public:
  void draw(const Window& window, Rect area, Rect tools);

 private:
  // What has just appeared, and is to be brought into view.
  enum class Landing : uint8_t { answer, hint, solution };

  void draw_page(const Window& window);
  void follow(const lessons::LessonProgress& progress);
  void scroll_if_due(const Context& ui, Landing here) const;

  Watch<std::pair<const void*, size_t>> page_;
  Watch<bool> revealed_;
  Watch<size_t> hints_;
  int scrolls_ = 0;
  Landing landing_ = Landing::answer;
  int frames_to_scroll_ = 0;  // What is new has no height until it has been drawn.
  lessons::GoalView goal_;
};

}  // namespace shadestep::ui
