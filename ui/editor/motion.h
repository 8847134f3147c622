// Finding places in a text: characters, words, lines, brackets and matches of a search. A caret
// that moves by these never stops inside a code point or a CRLF.

#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/source/span.h"
#include "ui/model/code_text.h"

namespace shadestep::ui {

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

// Of its ASCII letters.
std::string lower_case(std::string_view text);
// In order. A query in lower case matches either case.
std::vector<Span> find_all(std::string_view text, std::string_view query);

}  // namespace shadestep::ui
