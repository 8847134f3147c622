// What the call around the caret takes.

#pragma once

#include <optional>

#include "compiler/builtins/overload_text.h"

namespace shadestep::query {

class CaretScope;

struct CallHelp {
  // Those that the arguments so far leave possible, or else all. There is at least one.
  std::vector<OverloadText> overloads;
  size_t argument = 0;     // The one that the caret is in.
  std::string_view about;  // Prose, with code in backticks.
};

// None unless the caret is among the arguments of a function or a constructor that is known.
std::optional<CallHelp> help_with_call(const CaretScope& scope);

// The last of a list, which stands for any more like the one before.
constexpr std::string_view more_parameters = "…";
// None if the overload has too few.
std::optional<size_t> parameter_for(const OverloadText& overload, size_t argument);

}  // namespace shadestep::query
