// Cuts a program in a host language into tokens, only as finely as finding its strings needs.

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "compiler/source/span.h"

namespace shadestep::linking {

enum class HostLanguage : uint8_t { javascript, html, rust, python, c };

using HostEnding = std::pair<std::string_view, HostLanguage>;
std::span<const HostEnding> host_endings();
std::optional<HostLanguage> host_language(std::string_view path);

struct StringPart {
  enum class Kind : uint8_t { verbatim, escape, interpolation };

  Kind kind = Kind::verbatim;
  Span span;
  std::string text;  // What an escape means, or an interpolation's expression.
};

struct HostToken {
  enum class Kind : uint8_t { word, number, string, sign };

  Kind kind = Kind::sign;
  bool starts_line = false;
  std::string_view text;  // A sign is one byte.
  Span span;
  std::vector<StringPart> parts;  // Of a string.
  std::string_view element_id;    // Of a string that is the whole of an HTML script element.
};

// It accepts any bytes.
std::vector<HostToken> host_tokens(std::string_view text, HostLanguage language);

}  // namespace shadestep::linking
