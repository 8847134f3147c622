#include "ui/widgets/code_line.h"

#include <string>

#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"
#include "ui/widgets/transcript.h"

namespace shadestep::ui {

ImVec2 code_cell(const Context& ui) {
  return {text_width(ui.fonts.code, "0"), ui.fonts.code.size + ui.px(3)};
}

float gutter_width(const Context& ui, size_t lines) {
  return text_width(ui.fonts.small_code, std::to_string(std::max<size_t>(lines, 10))) + ui.px(22);
}

void draw_line_number(const Context& ui, Rect gutter, size_t number, ImU32 colour) {
  const Untranscribed margin;
  gutter.cut_right(ui.px(14));
  draw_text(ui.fonts.small_code, gutter, colour, std::to_string(number), Align::right);
}

void draw_code_excerpt(const Context& ui, Rect box, const CodeText& code, Span span) {
  const ImVec2 cell = code_cell(ui);
  const auto columns = static_cast<uint32_t>(std::max(box.width() / cell.x, 1.0F));
  if (offset_at_column(code.text(span), columns) < span.size() && !transcribing()) {
    note_cut_text(box, code.text(span));
    span.end = span.begin + offset_at_column(code.text(span), columns - 1);
    Rect rest = box;
    rest.cut_left(static_cast<float>(columns - 1) * cell.x);
    draw_text(ui.fonts.code, rest, ui.colours.faint, "…");
  }
  CodeLine(ui, {box.min.x, std::round(box.centre().y - cell.y / 2)}, code.text(span), span.begin)
      .draw(code.inks(span));
}

float CodeLine::x_of(uint32_t offset) const {
  const uint32_t column = column_of(text_, std::clamp(offset, offset_, end()) - offset_);
  return corner_.x + static_cast<float>(column) * cell_.x;
}

Rect CodeLine::box(Span span) const {
  return {{x_of(span.begin), corner_.y}, {x_of(span.end), corner_.y + cell_.y}};
}

uint32_t CodeLine::offset_at(float x) const {
  const auto column = static_cast<uint32_t>(std::max(x - corner_.x, 0.0F) / cell_.x);
  return offset_ + offset_at_column(text_, column);
}

Span CodeLine::trimmed(Span span) const {
  span = {std::max(span.begin, offset_), std::min(span.end, end())};
  const auto is_blank = [&](uint32_t at) {
    return text_[at - offset_] == ' ' || text_[at - offset_] == '\t';
  };
  while (span.begin < span.end && is_blank(span.begin)) {
    ++span.begin;
  }
  while (span.begin < span.end && is_blank(span.end - 1)) {
    --span.end;
  }
  return span.begin < span.end ? span : Span{};
}

void CodeLine::highlight(Span span, ImU32 colour) const {
  span = trimmed(span);
  if (meets(span)) {
    fill(box(span).inset(0, ui_.px(1)), colour, ui_.px(3));
  }
}

void CodeLine::frame(Span span, ImU32 colour) const {
  span = trimmed(span);
  if (meets(span)) {
    outline(box(span).inset(-ui_.px(1), 0), colour, ui_.px(3));
  }
}

void CodeLine::squiggle(Span span, ImU32 colour) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Rect under = box(span);
  const float left = std::max(under.min.x, list.GetClipRectMin().x);
  const float right =
      std::min(std::max(under.max.x, under.min.x + cell_.x), list.GetClipRectMax().x);
  const float step = ui_.px(2);
  for (int i = 0; left + static_cast<float>(i) * step <= right; ++i) {
    list.PathLineTo(
        {left + static_cast<float>(i) * step, under.max.y - (i % 2 == 0 ? 1 : 1 + step)});
  }
  list.PathStroke(colour, 0, ui_.scale);
}

void CodeLine::draw(std::span<const Ink> inks) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  transcribe({corner_.x, corner_.y + cell_.y / 2}, text_);
  const Font& font = ui_.fonts.code;
  const float top = std::floor(corner_.y + (cell_.y - font.size) / 2);
  const auto is_ascii = [&](size_t at) { return text_[at] >= ' ' && text_[at] <= '~'; };
  uint32_t column = 0;
  // A run is printable ASCII of one ink, or else one code point, which may be of any width.
  for (size_t begin = 0, end = 0; begin < text_.size(); begin = end) {
    const float x = corner_.x + static_cast<float>(column) * cell_.x;
    if (x > list.GetClipRectMax().x) {
      break;
    }
    do {
      column = column_after(column, text_[end++]);
    } while (end < text_.size() && (is_ascii(begin) ? is_ascii(end) && inks[end] == inks[begin]
                                                    : column_after(0, text_[end]) == 0));
    if (corner_.x + static_cast<float>(column) * cell_.x >= list.GetClipRectMin().x) {
      list.AddText(font.face, font.size, {x, top}, ui_.colours.ink(inks[begin]),
                   text_.data() + begin, text_.data() + end);
    }
  }
}

}  // namespace shadestep::ui
