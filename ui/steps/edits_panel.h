// Below the code: the step's edits with their reasons.

#pragma once

#include "ui/model/window.h"
#include "ui/steps/steps.h"

namespace shadestep::ui {

// The literals that the step on show only writes in another way.
std::span<const EditLine> respellings_of(const Steps& steps);
// Its edits, and then those too if the user has unfolded them.
std::vector<EditLine> listed_edits(const Steps& steps);

class EditsPanel {
 public:
  void draw(const Window& window, Rect area, Rect tools);

 private:
  void draw_pass_edits(const Window& window, Rect area);

  Watch<uint64_t> selection_;
  Watch<uint64_t> lights_;
};

}  // namespace shadestep::ui
