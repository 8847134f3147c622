// One line of code on the screen: its text, the marks on it, and what the pointer is over.

#pragma once

#include <span>
#include <string_view>

#include "ui/widgets/code_text.h"
#include "ui/widgets/context.h"

namespace shadestep::ui {

// The width of a column and the height of a row.
ImVec2 code_cell(const Context& ui);
// Room for the line numbers of a text this long.
float gutter_width(const Context& ui, size_t lines);
void draw_line_number(const Context& ui, Rect gutter, size_t number, ImU32 colour);

// A part of one line, centred from top to bottom and cut short with an ellipsis.
void draw_code_excerpt(const Context& ui, Rect box, const CodeText& code, Span span);

class CodeLine {
 public:
  // `text` is the line, or a part of it, and starts at `offset` in the whole. Spans given to it are
  // in the whole text. Column 0 is at `corner`.
  CodeLine(const Context& ui, ImVec2 corner, std::string_view text, uint32_t offset)
      : ui_(ui), corner_(corner), cell_(code_cell(ui)), text_(text), offset_(offset) {}

  // Whether any of the span lies on this line.
  bool meets(Span span) const { return span.begin < end() && offset_ < span.end; }
  Rect box(Span span) const;
  // The character at this x on the screen, or the line's end.
  uint32_t offset_at(float x) const;
  uint32_t end() const { return offset_ + static_cast<uint32_t>(text_.size()); }

  // These two leave out the blanks at either end.
  void highlight(Span span, ImU32 colour) const;
  void frame(Span span, ImU32 colour) const;
  void squiggle(Span span, ImU32 colour) const;
  // `inks` has one for each byte of the line.
  void draw(std::span<const Ink> inks) const;

 private:
  float x_of(uint32_t offset) const;
  Span trimmed(Span span) const;

  const Context& ui_;
  ImVec2 corner_;
  ImVec2 cell_;
  std::string_view text_;
  uint32_t offset_;
};

}  // namespace shadestep::ui
