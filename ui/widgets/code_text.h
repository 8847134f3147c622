// Text that is ready to be shown as code: split into lines, with a colour for each byte.

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ui/widgets/colouring.h"

namespace shadestep::ui {

// Code lies on a grid: a code point takes one column, and a tab reaches the next multiple of four.
uint32_t column_after(uint32_t column, char byte);
uint32_t column_of(std::string_view line, size_t offset);
// The start of the code point that covers a column, or the line's length if none does.
uint32_t offset_at_column(std::string_view line, uint32_t column);

class CodeText {
 public:
  CodeText() = default;
  CodeText(std::string text, Language language);

  Language language() const { return language_; }
  const std::string& text() const { return text_; }
  std::string_view text(Span span) const {
    return std::string_view(text_).substr(span.begin, span.size());
  }
  std::span<const Ink> inks(Span span) const { return colouring_.inks(text_, span); }

  // Lines count from 0, and leave out their line break.
  uint32_t line_count() const { return static_cast<uint32_t>(lines_.size()); }
  Span line(uint32_t index) const { return lines_[index]; }
  uint32_t line_of(uint32_t offset) const;
  uint32_t widest_line() const { return widest_; }

 private:
  std::string text_;
  Language language_ = Language::plain;
  Colouring colouring_;
  std::vector<Span> lines_;
  uint32_t widest_ = 0;
};

// Where a line of `before` is in `after`. One that was itself changed keeps its number.
uint32_t line_after_edit(const CodeText& before, const CodeText& after, uint32_t line);

}  // namespace shadestep::ui
