// Carries changes over into a TOML text that a person wrote, and leaves the rest of it as it is:
// its comments, order, spacing, line ends and ways of writing tables and numbers.

#pragma once

#include <string>
#include <string_view>

namespace shadestep {

// Makes in `text` the changes that lead from `before` to `after`. Those two have a header for each
// top table, and braces for the tables inside. As in a scene, `a.b` and `"a.b"` name one value. All
// three must be valid, and `text` must have a key before its first header.
std::string patch_toml(std::string text, std::string_view before, std::string_view after);

// Whether it has only comments and spaces.
bool is_toml_without_keys(std::string_view text);
// In quotes, if it needs them.
std::string toml_key(std::string_view name);
std::string toml_string(std::string_view text);

}  // namespace shadestep
