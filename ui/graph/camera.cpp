#include "ui/graph/camera.h"

#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

constexpr float zoom_slack = 1.01F;
constexpr float shrink_factor = 0.7F;  // Below the smallest text.

float zoom_for(const ZoomFonts& fonts) {
  return text_width(fonts.code, "0") / graph::units::column;
}

float fitting_zoom(Rect view, const graph::GraphBox& whole) {
  return std::max(std::min(view.width() / whole.width(), view.height() / whole.height()), 1e-4F);
}

// Where to look along one axis, so that an interval is in view. One that is too long shows its
// start.
float centre_to_show(float centre, float reach, float low, float high) {
  if (low >= centre - reach && high <= centre + reach) {
    return centre;
  }
  return std::min((low + high) / 2, low + reach * 0.9F);
}

// The view may go a little past the interval's ends, or past where it would leave the view.
float kept_within(float centre, float reach, float low, float high) {
  return std::clamp(centre, std::min(low + reach, high - reach) - reach / 2,
                    std::max(low + reach, high - reach) + reach / 2);
}

}  // namespace

const ZoomFonts* fonts_at(const Context& ui, float zoom) {
  const ZoomFonts* best = nullptr;
  for (const ZoomFonts& fonts : ui.fonts.zoom) {
    best = zoom_for(fonts) <= zoom * zoom_slack ? &fonts : best;
  }
  return best;
}

ImVec2 GraphCamera::on_screen(graph::GraphPoint point) const {
  return {std::round(view.centre().x - centre.x * zoom) + point.x * zoom,
          std::round(view.centre().y - centre.y * zoom) + point.y * zoom};
}

Rect GraphCamera::on_screen(const graph::GraphBox& box) const {
  const ImVec2 min = on_screen(box.min);
  const ImVec2 max = on_screen(box.max);
  return {{std::round(min.x), std::round(min.y)}, {std::round(max.x), std::round(max.y)}};
}

graph::GraphPoint GraphCamera::under(ImVec2 pixel) const {
  const ImVec2 origin = on_screen(graph::GraphPoint{});
  return {(pixel.x - origin.x) / zoom, (pixel.y - origin.y) / zoom};
}

bool GraphCamera::shows_all_of(const graph::GraphBox& box) const {
  const Rect loose = view.inset(-8, -8);
  return loose.contains(on_screen(box.min)) && loose.contains(on_screen(box.max));
}

void GraphCamera::pan(ImVec2 pixels) {
  centre = {centre.x - pixels.x / zoom, centre.y - pixels.y / zoom};
}

void GraphCamera::step_zoom(const Context& ui, int direction, ImVec2 pixel) {
  const graph::GraphPoint held = under(pixel);
  if (direction < 0) {
    const ZoomFonts* smaller = fonts_at(ui, zoom / zoom_slack / zoom_slack);
    zoom = smaller != nullptr ? zoom_for(*smaller) : zoom * shrink_factor;
  } else {
    const auto larger = std::ranges::find_if(
        ui.fonts.zoom, [&](const ZoomFonts& fonts) { return zoom_for(fonts) > zoom * zoom_slack; });
    zoom = larger != ui.fonts.zoom.end() ? std::min(zoom_for(*larger), zoom / shrink_factor) : zoom;
  }
  const ImVec2 moved = on_screen(held);
  pan({pixel.x - moved.x, pixel.y - moved.y});
}

void GraphCamera::fit(const Context& ui, const graph::GraphBox& whole) {
  centre = {(whole.min.x + whole.max.x) / 2, (whole.min.y + whole.max.y) / 2};
  zoom = std::min(fitting_zoom(view, whole), 1.5F * ui.scale);
  if (const ZoomFonts* fonts = fonts_at(ui, zoom)) {
    zoom = zoom_for(*fonts);
  }
}

void GraphCamera::open(const Context& ui, const graph::GraphLayout& layout) {
  fit(ui, layout.whole);
  if (zoom * zoom_slack < zoom_for(ui.fonts.zoom.at(1))) {
    zoom = zoom_for(ui.fonts.zoom.at(2));
    const graph::GraphBox& entry = layout.blocks.front();
    centre = {(entry.min.x + entry.max.x) / 2, layout.whole.min.y};
    const float reach = view.width() / 2 / zoom;
    centre.x = layout.whole.width() < 2 * reach
                   ? (layout.whole.min.x + layout.whole.max.x) / 2
                   : std::clamp(centre.x, layout.whole.min.x + reach, layout.whole.max.x - reach);
    centre.y += std::min(view.height() / zoom, layout.whole.height()) / 2;
  }
}

void GraphCamera::reveal(const graph::GraphBox& box) {
  centre = {centre_to_show(centre.x, view.width() / 2 / zoom, box.min.x, box.max.x),
            centre_to_show(centre.y, view.height() / 2 / zoom, box.min.y, box.max.y)};
}

void GraphCamera::keep_near(const graph::GraphBox& whole) {
  zoom = std::max(zoom, std::min(fitting_zoom(view, whole), 1.0F) * shrink_factor);
  centre = {kept_within(centre.x, view.width() / 2 / zoom, whole.min.x, whole.max.x),
            kept_within(centre.y, view.height() / 2 / zoom, whole.min.y, whole.max.y)};
}

}  // namespace shadestep::ui
