#include "ui/widgets/listing.h"

#include "ui/widgets/code_line.h"
#include "ui/widgets/instruction_hover.h"
#include "ui/widgets/rows.h"

namespace shadestep::ui {

std::span<const Span> spans_in(std::span<const Span> spans, Span range) {
  const auto first =
      std::ranges::partition_point(spans, [&](Span span) { return span.end <= range.begin; });
  return {first, std::partition_point(first, spans.end(),
                                      [&](Span span) { return span.begin < range.end; })};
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
    const CodeLine line(ui, {row.min.x - rows.scrolled_x(), row.min.y}, code.text(span),
                        span.begin);
    ImGui::PushClipRect(row.min, row.max, true);
    for (const Span part : lit) {
      line.highlight(part, tint(ui.colours.selection, 0.7F));
    }
    instruction.mark(ui, line, code, span);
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
  if (listing.reveal && !listing.lit.empty() && !pointed) {
    rows.reveal(code.line_of(listing.lit.front().begin));
  }
  return pointed;
}

}  // namespace shadestep::ui
