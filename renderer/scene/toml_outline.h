// Where each key, value and comment stands in a TOML text. The parser's tree keeps no comments, and
// does not say how a table was written. The text must be valid. A table in a list counts as one of
// the list's scalars, and `[[a]]` as a header like `[a]`.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/source/span.h"

namespace shadestep {

// From the top of the document.
using TomlPath = std::vector<std::string>;

enum class TomlKind : uint8_t { header, inline_table, value };

struct TomlEntry {
  TomlKind kind = TomlKind::value;
  TomlPath path;
  TomlPath scope;  // That of the header or the braces that it stands in. A header's is its own.
  bool in_braces = false;
  Span whole;
  Span value;
  std::vector<Span> scalars;   // Of a value: itself, or all that its lists hold.
  std::vector<Span> comments;  // Inside the value.
};

// In the order of the text, so a table comes before its members.
std::vector<TomlEntry> outline_toml(std::string_view text);

}  // namespace shadestep
