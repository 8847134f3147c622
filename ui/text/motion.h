// Finding places in a text: characters, words, lines and brackets. A caret that moves by these
// never stops inside a code point or a CRLF.

#pragma once

#include <array>
#include <string_view>

#include "compiler/source/span.h"
#include "ui/widgets/code_text.h"

namespace shadestep::ui {

// Whether the offset parts the bytes of a code point, or a CRLF.
bool is_inside_character(std::string_view text, uint32_t offset);
uint32_t next_character(std::string_view text, uint32_t offset);
uint32_t previous_character(std::string_view text, uint32_t offset);
uint32_t next_word(std::string_view text, uint32_t offset);
uint32_t previous_word(std::string_view text, uint32_t offset);
Span word_at(std::string_view text, uint32_t offset);

// Without its line break.
Span line_at(std::string_view text, uint32_t offset);
// Where the indentation of a line ends.
uint32_t indentation_end(std::string_view text, Span line);

// The bracket just before or after an offset, and its partner. Both are empty if there is no pair.
std::array<Span, 2> brackets_at(const CodeText& code, uint32_t offset);

}  // namespace shadestep::ui
