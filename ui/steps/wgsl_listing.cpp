#include "ui/steps/wgsl_listing.h"

#include "ui/steps/pointing.h"
#include "ui/widgets/listing.h"

namespace shadestep::ui {

void draw_wgsl_listing(const Window& window, Rect area, const PrintedStep& step,
                       std::span<const Span> lit, bool reveal) {
  if (const auto pointed = draw_listing(window.ui, "wgsl", area, {step.code, lit, reveal})) {
    point_at_node(window, step,
                  pointed->on_text ? std::optional<uint32_t>(pointed->offset) : std::nullopt,
                  pointed->clicked);
  }
}

}  // namespace shadestep::ui
