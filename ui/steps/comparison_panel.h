// The Diff pane while the step on show is compared with a base.

#pragma once

#include "ui/steps/comparison.h"
#include "ui/steps/diff_panel.h"
#include "ui/steps/text_search.h"

namespace shadestep::ui {

class ComparisonPanel {
 public:
  void draw(const Window& window, Rect area, Rect tools);

 private:
  void draw_apart(const Window& window, Rect area, const ComparedSteps& compared);

  DiffPanel diff_;
  TextSearch search_;
  float share_ = 0.5F;
  Watch<std::pair<std::shared_ptr<const StepView>, uint64_t>>
      shown_;  // And the selection's serial.
  std::array<std::vector<Span>, 2> lit_;
};

}  // namespace shadestep::ui
