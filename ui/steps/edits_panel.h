// Below the code: the step's edits with their reasons.

#pragma once

#include "ui/model/window.h"
#include "ui/steps/shown_edits.h"

namespace shadestep::ui {

class EditsPanel {
 public:
  void draw(const Window& window, Rect area, Rect tools);

 private:
  void draw_pass_edits(const Window& window, Rect area, const ShownEdits& shown);

  Watch<uint64_t> selection_;
  Watch<uint64_t> lights_;
};

}  // namespace shadestep::ui
