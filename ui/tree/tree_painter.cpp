#include "ui/tree/tree_painter.h"

#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {

ImU32 colour_of(const Palette& colours, TreeHue hue) {
  const auto index = static_cast<size_t>(hue);
  return index < ink_count ? colours.inks.at(index)
                           : std::array{colours.pane,    colours.control, colours.added,
                                        colours.removed, colours.warning, colours.accent}
                                 .at(index - ink_count);
}

float tree_zoom(const Context& ui, size_t size) {
  return text_width(ui.fonts.zoom[size].code, "0") / tree_column;
}

size_t first_size_of(const Context& ui, float pixels) {
  size_t size = 0;
  while (size + 1 < ui.fonts.zoom.size() && ui.fonts.zoom[size].code.size < pixels) {
    ++size;
  }
  return size;
}

ImVec2 TreePainter::on_screen(TreePoint point) const {
  return {std::round(corner_.x + static_cast<float>(point.x) * zoom_),
          std::round(corner_.y + static_cast<float>(point.y) * zoom_)};
}

void TreePainter::paint(const PlateShape& plate) const {
  const float rounding = static_cast<float>(plate.rounding) * zoom_;
  const Rect box = on_screen(plate.rect);
  fill(box, tint(colour_of(ui_.colours, plate.fill), static_cast<float>(plate.fill_percent) / 100),
       rounding);
  if (plate.border) {
    ImGui::GetWindowDrawList()->AddRect(box.min, box.max, colour_of(ui_.colours, *plate.border),
                                        rounding, 0, std::max(std::floor(zoom_), 1.0F));
  }
}

void TreePainter::paint(const LineShape& line) const {
  std::vector<ImVec2> points(line.points.size());
  std::ranges::transform(line.points, points.begin(), [&](TreePoint at) { return on_screen(at); });
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto count = static_cast<int>(points.size());
  if (line.is_filled) {
    list.AddConvexPolyFilled(points.data(), count, colour_of(ui_.colours, line.hue));
  } else {
    list.AddPolyline(points.data(), count, colour_of(ui_.colours, line.hue), 0,
                     std::max(static_cast<float>(line.quarters) / 4 * zoom_, 1.1F));
  }
}

void TreePainter::paint(const TextShape& text) const {
  const size_t smaller = size_ - std::min<size_t>(size_, text.face == TreeFace::small ? 2 : 1);
  const Font& font =
      text.face == TreeFace::code
          ? ui_.fonts.zoom[size_].code
          : ui_.fonts.zoom[std::max(smaller, std::min(size_, first_size_of(ui_, 11)))].strong;
  float width = 0;
  for (const TextRun& run : text.runs) {
    width += text_width(font, run.text);
  }
  const ImVec2 centre = on_screen(text.centre);
  ImVec2 at{std::round(centre.x - width / 2), std::round(centre.y - font.size / 2)};
  for (const TextRun& run : text.runs) {
    ImGui::GetWindowDrawList()->AddText(font.face, font.size, at, colour_of(ui_.colours, run.hue),
                                        run.text.data(), run.text.data() + run.text.size());
    at.x += text_width(font, run.text);
  }
}

void TreePainter::paint(const ShapeLayer& layer) const {
  std::ranges::for_each(layer.plates, [&](const PlateShape& plate) { paint(plate); });
  std::ranges::for_each(layer.lines, [&](const LineShape& line) { paint(line); });
  std::ranges::for_each(layer.texts, [&](const TextShape& text) { paint(text); });
}

void TreePainter::ring(TreeRect box, ImU32 colour) const {
  const Rect outer = on_screen(box).inset(-std::round(3 * zoom_), -std::round(3 * zoom_));
  ImGui::GetWindowDrawList()->AddRect(outer.min, outer.max, colour, 7 * zoom_, 0, 2.5F * zoom_);
}

}  // namespace shadestep::ui
