#include "ui/text/motion.h"
#include "compiler/syntax/lexer.h"

#include <algorithm>
#include <array>

namespace shadestep::ui {
namespace {

enum class CharacterKind : uint8_t { blank, line_break, word, symbol };

CharacterKind class_of(char byte) {
  if (byte == ' ' || byte == '\t') {
    return CharacterKind::blank;
  }
  if (byte == '\n' || byte == '\r') {
    return CharacterKind::line_break;
  }
  return may_be_in_word(byte) ? CharacterKind::word : CharacterKind::symbol;
}

uint32_t skip_forward(std::string_view text, uint32_t offset, CharacterKind skipped) {
  while (offset < text.size() && class_of(text[offset]) == skipped) {
    ++offset;
  }
  return offset;
}

uint32_t skip_back(std::string_view text, uint32_t offset, CharacterKind skipped) {
  while (offset > 0 && class_of(text[offset - 1]) == skipped) {
    --offset;
  }
  return offset;
}

}  // namespace

bool is_inside_character(std::string_view text, uint32_t offset) {
  if (offset == 0 || offset >= text.size()) {
    return false;
  }
  return (static_cast<unsigned char>(text[offset]) & 0xC0U) == 0x80 ||
         text.substr(offset - 1, 2) == "\r\n";
}

uint32_t next_character(std::string_view text, uint32_t offset) {
  do {
    offset += offset < text.size() ? 1 : 0;
  } while (is_inside_character(text, offset));
  return offset;
}

uint32_t previous_character(std::string_view text, uint32_t offset) {
  do {
    offset -= offset > 0 ? 1 : 0;
  } while (is_inside_character(text, offset));
  return offset;
}

uint32_t next_word(std::string_view text, uint32_t offset) {
  offset = skip_forward(text, offset, CharacterKind::blank);
  const bool at_break =
      offset == text.size() || class_of(text[offset]) == CharacterKind::line_break;
  return at_break ? next_character(text, offset)
                  : skip_forward(text, offset, class_of(text[offset]));
}

uint32_t previous_word(std::string_view text, uint32_t offset) {
  if (offset == 0 || class_of(text[offset - 1]) == CharacterKind::line_break) {
    return previous_character(text, offset);
  }
  offset = skip_back(text, offset, CharacterKind::blank);
  return offset == 0 || class_of(text[offset - 1]) == CharacterKind::line_break
             ? offset
             : skip_back(text, offset, class_of(text[offset - 1]));
}

Span word_at(std::string_view text, uint32_t offset) {
  return {skip_back(text, offset, CharacterKind::word),
          skip_forward(text, offset, CharacterKind::word)};
}

Span line_at(std::string_view text, uint32_t offset) {
  const size_t begin = offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
  size_t end = std::min(text.find('\n', offset), text.size());
  end -= end > begin && end < text.size() && text[end - 1] == '\r' ? 1 : 0;
  return {static_cast<uint32_t>(begin), static_cast<uint32_t>(end)};
}

uint32_t indentation_end(std::string_view text, Span line) {
  return skip_forward(text, line.begin, CharacterKind::blank);
}

std::array<Span, 2> brackets_at(const CodeText& code, uint32_t offset) {
  constexpr std::string_view pairs = "()[]{}";
  const auto kind_at = [&](uint32_t at) {
    const size_t kind =
        at < code.text().size() ? pairs.find(code.text()[at]) : std::string_view::npos;
    return kind < pairs.size() && code.inks({at, at + 1})[0] != Ink::comment
               ? kind
               : std::string_view::npos;
  };
  const uint32_t start = kind_at(offset - 1) < pairs.size() ? offset - 1 : offset;
  const size_t kind = kind_at(start);
  int depth = 0;
  // Going back past the start of the text wraps round, and ends the loop too.
  for (uint32_t at = start; kind < pairs.size() && at < code.text().size();
       kind % 2 == 0 ? ++at : --at) {
    const char here = code.text()[at];
    if ((here == pairs[kind] || here == pairs[kind ^ 1U]) && kind_at(at) < pairs.size()) {
      depth += here == pairs[kind] ? 1 : -1;
    }
    if (depth == 0) {
      return {Span{start, start + 1}, Span{at, at + 1}};
    }
  }
  return {};
}

}  // namespace shadestep::ui
