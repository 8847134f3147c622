// The commands of lessons.

#pragma once

#include <cstddef>
#include <string>
#include <variant>

namespace shadestep::ui {

namespace lessons {
class LessonProgress;
}

// A path, or the name of one that is built in.
struct OpenLesson {
  using Owner = lessons::LessonProgress;
  std::string name;
};

// Counting from 0. Turning to the present page sets the window up for it again.
struct TurnPage {
  size_t page = 0;
};
struct Predict {
  size_t choice = 0;
};
struct ShowSolution {};
// These two replace the learner's text.
struct ApplySolution {};
struct StartOver {};
struct CloseLesson {};

struct LessonCommand
    : std::variant<TurnPage, Predict, ShowSolution, ApplySolution, StartOver, CloseLesson> {
  using Owner = lessons::LessonProgress;
  using variant::variant;
};

}  // namespace shadestep::ui
