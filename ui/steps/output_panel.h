// The selected step as SPIR-V or in the target's language, and as WGSL, linked line by line.

#pragma once

#include <tuple>

#include "ui/model/window.h"

namespace shadestep::ui {

class OutputPanel {
 public:
  // The Output tab. `tools` is the room beside the tabs.
  void draw(const Window& window, Rect area, Rect tools);
  void draw_written(const Window& window, Rect area, const Step& output);
  void draw_wgsl(const Window& window, Rect area);

 private:
  Watch<std::tuple<WriteRequest, uint64_t>> text_shown_;
  std::vector<Span> text_lit_;
  Watch<std::tuple<std::shared_ptr<const StepView>, uint64_t>> wgsl_shown_;
  std::vector<Span> wgsl_lit_;
};

}  // namespace shadestep::ui
