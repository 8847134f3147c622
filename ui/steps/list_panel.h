// Below the code: the step's edits with their reasons, and the problems.

#pragma once

#include "ui/model/frame.h"
#include "ui/verify/verify_panel.h"

namespace shadestep::ui {

class ListPanel {
 public:
  void draw(const Frame& frame, Rect area);

 private:
  void draw_edits(const Frame& frame, Rect area);
  void draw_problems(const Frame& frame, Rect area);

  Watch<uint64_t> selection_;
  Watch<std::optional<size_t>> problem_;
  VerifyPanel verify_;
};

}  // namespace shadestep::ui
