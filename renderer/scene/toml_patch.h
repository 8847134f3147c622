// Carries changes over into a TOML text that a person wrote, and leaves the rest of it as it is:
// its comments, order, spacing, line ends and ways of writing tables and numbers.

#pragma once

#include <span>
#include <string>
#include <string_view>

namespace shadestep {

// Makes in `text` the changes that lead from `before` to `after`. As in a scene, `a.b` and `"a.b"`
// name one value, and a value may be short for a table. All three must be valid. A key before the
// first header is added only after another.
std::string patch_toml(std::string text, std::string_view before, std::string_view after);

// Each table of a list as a text of its own, from its header `[[name]]` to its last line's end. All
// are written in one way.
struct TomlLists {
  std::span<const std::string> present;  // What the text that is to be changed holds.
  std::span<const std::string> before;
  std::span<const std::string> after;
};
// The same for a list, whose tables may also be added, moved or removed. Comments go with them.
std::string patch_toml_list(std::string text, std::string_view name, const TomlLists& lists);
// Its comments stay.
std::string without_toml_table(std::string text, std::string_view name);

std::string_view toml_line_end(std::string_view text);
// Whether it has only comments and spaces.
bool is_toml_without_keys(std::string_view text);
// In quotes, if it needs them.
std::string toml_key(std::string_view name);
std::string toml_string(std::string_view text);

}  // namespace shadestep
