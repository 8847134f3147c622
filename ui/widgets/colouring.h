// Syntax colours.

#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "compiler/syntax/highlight.h"

namespace shadestep::ui {

enum class Ink : uint8_t {
  plain,
  punctuation,
  keyword,
  type,
  function,
  number,
  attribute,
  comment
};
constexpr size_t ink_count = 8;

// The C family is GLSL, HLSL and MSL.
enum class Language : uint8_t { wgsl, spirv, c_family, plain };

// An ink for each byte of a text. WGSL is coloured a part at a time, when that is first asked for,
// so only one thread may use it at once.
class Colouring {
 public:
  Colouring() = default;
  Colouring(std::string_view text, Language language);

  // `text` is the same as it was made with.
  std::span<const Ink> inks(std::string_view text, Span span) const;

 private:
  WgslOutline outline_;
  mutable std::vector<bool> coloured_;  // For each of its parts.
  mutable std::vector<Ink> inks_;
};

}  // namespace shadestep::ui
