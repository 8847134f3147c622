#include "ui/widgets/reflow.h"

namespace shadestep::ui {
namespace {

bool fits_on_line(const Font& font, std::string_view text, float width) {
  return text_width(font, text) <= width ||
         (font.smaller && fits_on_line(*font.smaller, text, width));
}

}  // namespace

Axis axis_for(const Context& ui, Rect area) {
  return area.width() < ui.px(600) ? Axis::down : Axis::across;
}

Rect room_for_tools(const Context& ui, Rect bar, Rect& area, float width) {
  return bar.width() >= width ? bar : area.cut_top(ui.px(30)).inset(ui.px(8), 0);
}

void draw_beside_or_below(const Context& ui, Rect bar, Rect& area, ImU32 colour,
                          std::string_view text, Align align) {
  if (text.empty() || fits_on_line(ui.fonts.small, text, bar.width())) {
    draw_text(ui.fonts.small, bar, colour, text, align);
    return;
  }
  const float height = fitted_height(ui, ui.fonts.small, area.width() - ui.px(20), text, ui.px(22));
  draw_fitted(ui, ui.fonts.small, area.cut_top(height).inset(ui.px(10), 0), colour, text);
}

void draw_fitted(const Context& ui, const Font& font, Rect box, ImU32 colour,
                 std::string_view text) {
  if (fits_on_line(font, text, box.width())) {
    draw_text(font, box, colour, text);
  } else {
    draw_prose_in(ui, box, colour, text);
  }
}

float fitted_height(const Context& ui, const Font& font, float width, std::string_view text,
                    float least) {
  return fits_on_line(font, text, width)
             ? least
             : std::max(least, draw_prose(ui, {}, width, 0, text) + ui.px(2));
}

Scrolling::Scrolling(const Context& ui, const char* id, Rect& area, float height, float width) {
  if ((height <= area.height() && width <= area.width()) || area.height() < ui.px(20)) {
    return;
  }
  const float bar = ImGui::GetStyle().ScrollbarSize;
  const ImVec2 size{std::max(width, std::floor(area.width() - bar)),
                    std::max(height, std::floor(area.height() - bar))};
  ImGui::SetNextWindowContentSize(size);
  pane_.emplace(id, area, false, ImGuiWindowFlags_HorizontalScrollbar);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  area = {corner, {corner.x + size.x, corner.y + size.y}};
}

}  // namespace shadestep::ui
