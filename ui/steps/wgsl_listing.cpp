#include "ui/steps/wgsl_listing.h"

#include "ui/steps/explanation.h"
#include "ui/widgets/listing.h"

namespace shadestep::ui {

void draw_wgsl_listing(const Window& window, Rect area, const PrintedStep& step,
                       std::span<const Span> lit, bool reveal) {
  if (const auto pointed = draw_listing(window.ui, "wgsl", area, {step.code, lit, reveal})) {
    const size_t index = pointed->on_text ? node_at(step.printed, pointed->offset) : 0;
    const Node node = index != 0 ? step.printed.nodes[index].node : Node();
    if (pointed->clicked) {
      window.send(Select{node});
    } else if (node) {
      node_tooltip(window.ui, step.program, node);
    }
  }
}

}  // namespace shadestep::ui
