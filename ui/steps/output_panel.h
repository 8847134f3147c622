// The selected step as SPIR-V or in the target's language, and as WGSL, linked line by line.

#pragma once

#include <array>
#include <tuple>

#include "ui/steps/generated_texts.h"
#include "ui/steps/text_search.h"

namespace shadestep::ui {

class OutputPanel {
 public:
  // The Output tab. `tools` is the room beside the tabs.
  void draw(const Window& window, Rect area, Rect tools);
  // The Diff tab at a step that is no tree: the WGSL, and beside it the step's text.
  void draw_with_wgsl(const Window& window, Rect area);

 private:
  void draw_wgsl(const Window& window, Rect area);
  void draw_search_and_reason(const Window& window, Rect& area);
  void draw_text_of(const Window& window, Rect area, TextSide side);

  TextSearch search_;
  float own_share_ = 0.5F;
  std::array<Watch<uint64_t>, 2> text_shown_;
  Watch<std::tuple<std::shared_ptr<const StepView>, uint64_t>> wgsl_shown_;
  std::vector<Span> wgsl_lit_;
};

}  // namespace shadestep::ui
