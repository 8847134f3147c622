// Below the code: the step's edits with their reasons.

#pragma once

#include "ui/model/frame.h"

namespace shadestep::ui {

class EditsPanel {
 public:
  void draw(const Frame& frame, Rect area, Rect tools);

 private:
  Watch<uint64_t> selection_;
};

}  // namespace shadestep::ui
