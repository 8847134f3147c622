// The commands of lessons, the gallery and export.

#pragma once

#include <cstddef>
#include <string>
#include <variant>
#include <vector>

namespace shadestep::ui {

// A path, or the name of one that is built in.
struct OpenLesson {
  std::string name;
};
struct DrawThumbnails {
  bool lessons = false;  // Or else the examples.
};
// The lesson that is open, or else every step of the shader.
struct ExportPage {
  std::string path;
  // The files from outside the folder that it may take in. Any others are asked about first.
  std::vector<std::string> outside_files;
};
struct CancelExport {};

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

using LessonCommand =
    std::variant<TurnPage, Predict, ShowSolution, ApplySolution, StartOver, CloseLesson>;

}  // namespace shadestep::ui
