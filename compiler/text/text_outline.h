// Where each word stands in SPIRV-Cross's text. While the shader's names are placeholders, a word
// is either one of those or the language's own, so nothing needs to be parsed.

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace shadestep {

// From 0. None for what is not in the text.
using TextLine = std::optional<uint32_t>;

class TextOutline {
 public:
  using Uses = std::unordered_map<std::string_view, std::vector<uint32_t>>;

  // The text must outlive it.
  explicit TextOutline(std::string_view text);

  std::string_view text_of(TextLine line) const { return line ? lines_[*line] : ""; }
  // The line that opens the struct, block or function around this one. Outside those, itself.
  uint32_t head_of(uint32_t line) const { return heads_[line]; }

  // The lines of each word, in order.
  const Uses& uses() const { return uses_; }
  std::span<const uint32_t> lines_with(std::string_view word) const;
  // The first line that has the word, and is not between braces.
  TextLine declaration_of(std::string_view word) const;
  // The first that has it, from a head to its closing brace.
  TextLine first_under(TextLine head, std::string_view word) const;
  // What follows the word on a line, from `open` to `close`, with both.
  std::string_view quote(TextLine line, std::string_view word, std::string_view open,
                         std::string_view close) const;

 private:
  std::vector<std::string_view> lines_;
  std::vector<uint32_t> heads_;
  Uses uses_;
};

}  // namespace shadestep
