// Classifies WGSL text for syntax colouring. Any text will do, however broken.

#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/source/span.h"

namespace shadestep {

enum class TokenClass : uint8_t {
  identifier,
  keyword,    // Also enumerants such as `storage`.
  type,       // Predeclared, or named by a struct or alias in the text.
  builtin,    // A call of a builtin function.
  function,   // The name of any other function, where it is declared or called.
  number,     // Also `true` and `false`.
  attribute,  // The `@`, and the name after it.
  comment,
  punctuation,
  invalid,
};

struct Highlight {
  Span span;
  TokenClass kind = TokenClass::identifier;
};

// All that must be known of a whole text to classify one part of it. It costs far less than lexing,
// so a long text can be coloured only where someone looks.
struct WgslOutline {
  std::vector<Span> parts;  // They cover the text, and each but the last ends with a `;` token.
  std::set<std::string, std::less<>> types;  // The names of its structs and aliases.
};

// Each part but the last has at least `part_size` bytes.
WgslOutline outline_wgsl(std::string_view text, uint32_t part_size);

// In order, and without the blank space between. A block comment may span lines. Spans count from
// the start of the part.
std::vector<Highlight> highlight_wgsl(std::string_view part, const WgslOutline& outline);

}  // namespace shadestep
