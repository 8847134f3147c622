#include "ui/widgets/code_text.h"

#include <algorithm>
#include <optional>

namespace shadestep::ui {

uint32_t column_after(uint32_t column, char byte) {
  constexpr uint32_t tab = 4;
  const bool continues_code_point = (static_cast<uint8_t>(byte) & 0xC0U) == 0x80U;
  if (byte == '\t') {
    return (column / tab + 1) * tab;
  }
  return continues_code_point ? column : column + 1;
}

uint32_t column_of(std::string_view line, size_t offset) {
  uint32_t column = 0;
  for (const char byte : line.substr(0, offset)) {
    column = column_after(column, byte);
  }
  return column;
}

uint32_t offset_at_column(std::string_view line, uint32_t column) {
  uint32_t reached = 0;
  for (uint32_t offset = 0; offset < line.size(); ++offset) {
    reached = column_after(reached, line[offset]);
    if (reached > column) {
      return offset;
    }
  }
  return static_cast<uint32_t>(line.size());
}

CodeText::CodeText(std::string text, Language language)
    : text_(std::move(text)), language_(language), colouring_(text_, language) {
  const bool has_tabs = text_.find('\t') != std::string::npos;
  for (size_t begin = 0; begin < text_.size();) {
    const size_t next = std::min(text_.find('\n', begin), text_.size());
    const size_t end = next > begin && text_[next - 1] == '\r' ? next - 1 : next;
    lines_.push_back({static_cast<uint32_t>(begin), static_cast<uint32_t>(end)});
    // Only a tab takes more columns than bytes.
    if (end - begin > widest_ || has_tabs) {
      widest_ = std::max(widest_, column_of(this->text(lines_.back()), end - begin));
    }
    begin = next + 1;
  }
}

uint32_t CodeText::line_of(uint32_t offset) const {
  const auto after = std::ranges::upper_bound(lines_, offset, {}, &Span::begin);
  return after == lines_.begin() ? 0 : static_cast<uint32_t>(after - lines_.begin() - 1);
}

uint32_t line_after_edit(const CodeText& before, const CodeText& after, uint32_t line) {
  const auto same = [&](uint32_t old_line, uint32_t new_line) {
    return before.text(before.line(old_line)) == after.text(after.line(new_line));
  };
  // What is left between the lines that both texts begin and end with.
  uint32_t start = 0;
  uint32_t old_end = before.line_count();
  uint32_t new_end = after.line_count();
  while (start < old_end && start < new_end && same(start, start)) {
    ++start;
  }
  for (; start < old_end && start < new_end && same(old_end - 1, new_end - 1); --old_end) {
    --new_end;
  }
  if (line < start || line >= old_end) {
    return line < start ? line : line - old_end + new_end;
  }
  std::optional<uint32_t> nearest;
  for (uint32_t each = start; each < new_end; ++each) {
    if (same(line, each) && (!nearest || each + *nearest < 2 * line)) {
      nearest = each;
    }
  }
  return nearest.value_or(line);
}

}  // namespace shadestep::ui
