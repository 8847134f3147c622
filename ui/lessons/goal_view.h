// What a task's solution draws, beside where the learner's shader draws something else.

#pragma once

#include <array>

#include "ui/lessons/lesson_check.h"
#include "ui/model/window.h"

namespace shadestep::ui::lessons {

class GoalView {
 public:
  // At Dear ImGui's cursor. A click enlarges it.
  void draw(const Window& window, const GoalPicture& goal);

 private:
  struct Thumbnail {
    std::shared_ptr<const Picture> whole;
    std::shared_ptr<const Picture> small;
  };

  std::array<Thumbnail, 2> thumbnails_;
};

// Opens the two pictures in a dialog, where they can be zoomed together.
Command enlarge_goal(const Model& model);

}  // namespace shadestep::ui::lessons
