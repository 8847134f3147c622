// Below the code: the list of problems.

#pragma once

#include "ui/editor/problems.h"
#include "ui/model/window.h"

namespace shadestep::ui {

class ProblemsPanel {
 public:
  void draw(const Window& window, Rect area, Rect tools);

 private:
  void lay_out(const Context& ui, const Problems& problems, float width);

  Watch<std::optional<size_t>> problem_;
  Watch<std::tuple<uint64_t, float, float>> laid_out_for_;
  std::vector<size_t> first_lines_;  // Of each problem, and then the number of all.
};

}  // namespace shadestep::ui
