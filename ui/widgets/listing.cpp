#include "ui/widgets/listing.h"

#include "ui/widgets/instruction_hover.h"
#include "ui/widgets/rows.h"

namespace shadestep::ui {

std::span<const Span> spans_in(std::span<const Span> spans, Span range) {
  const auto first =
      std::ranges::partition_point(spans, [&](Span span) { return span.end <= range.begin; });
  return {first, std::partition_point(first, spans.end(),
                                      [&](Span span) { return span.begin < range.end; })};
}

void draw_matches(const Context& ui, const CodeLine& line, Span text, const Matches& matches) {
  for (const Span match : spans_in(matches.all, text)) {
    line.highlight(match, tint(ui.colours.warning, 0.3F));
    if (match == matches.current) {
      line.frame(match, ui.colours.warning);
    }
  }
}

void reveal_code(const Context& ui, const Rows& rows, const CodeText& code, Span part,
                 float width) {
  constexpr uint32_t columns_after = 4;
  const uint32_t index = code.line_of(part.begin);
  const Span line = code.line(index);
  const uint32_t columns = column_of(code.text(line), part.end - line.begin) + columns_after;
  rows.reveal(index);
  ImGui::SetScrollX(std::max(static_cast<float>(columns) * code_cell(ui).x - width, 0.0F));
}

std::optional<Pointed> draw_listing(const Context& ui, const char* id, Rect area,
                                    const Listing& listing) {
  const CodeText& code = listing.code;
  const ImVec2 cell = code_cell(ui);
  const float gutter = gutter_width(ui, code.line_count());
  area.cut_top(ui.px(4));
  const Rows rows(id, area, code.line_count(), cell.y,
                  gutter + static_cast<float>(code.widest_line() + 1) * cell.x);
  InstructionHover instruction;
  if (const std::optional<size_t> index = rows.hovered()) {
    const Span span = code.line(static_cast<uint32_t>(*index));
    const CodeLine line(ui, {rows.box(*index).min.x + gutter - rows.scrolled_x(), 0},
                        code.text(span), span.begin);
    instruction = {ui, code, line.offset_at(ImGui::GetMousePos().x)};
  }
  std::optional<Pointed> pointed;
  for (auto index = static_cast<uint32_t>(rows.first()); index < rows.last(); ++index) {
    const Span span = code.line(index);
    const std::span<const Span> lit = spans_in(listing.lit, span);
    Rect row = rows.box(index);
    draw_line_number(ui, row.cut_left(gutter), index + 1,
                     lit.empty() ? ui.colours.faint : ui.colours.accent);
    if (std::ranges::binary_search(listing.noted, index)) {
      ImGui::GetWindowDrawList()->AddCircleFilled({row.min.x - ui.px(6), row.centre().y}, ui.px(2),
                                                  ui.colours.accent);
    }
    const CodeLine line(ui, {row.min.x - rows.scrolled_x(), row.min.y}, code.text(span),
                        span.begin);
    ImGui::PushClipRect(row.min, row.max, true);
    for (const Span part : lit) {
      line.highlight(part, tint(ui.colours.selection, 0.7F));
    }
    instruction.mark(ui, line, code, span);
    if (line.meets(listing.framed)) {
      line.frame(listing.framed, ui.colours.accent);
    }
    draw_matches(ui, line, span, listing.matches);
    line.draw(code.inks(span));
    ImGui::PopClipRect();
    if (rows.hovered() == index) {
      const uint32_t offset = line.offset_at(ImGui::GetMousePos().x);
      pointed = {index, offset, offset < span.end && code.text()[offset] != ' ',
                 rows.clicked().has_value()};
    }
  }
  instruction.explain(ui, area, ImGui::GetMousePos().y, code.text());
  rows.turn_pages(ui);
  if (listing.matches.reveal) {
    reveal_code(ui, rows, code, listing.matches.current, area.width() - gutter);
  } else if (listing.reveal && !listing.framed.empty()) {
    reveal_code(ui, rows, code, listing.framed, area.width() - gutter);
  } else if (listing.reveal && !listing.lit.empty() && !pointed) {
    const uint32_t begin = listing.lit.front().begin;
    reveal_code(ui, rows, code, {begin, begin}, area.width() - gutter);
  }
  return pointed;
}

}  // namespace shadestep::ui
