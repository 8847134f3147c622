// The arguments for which WGSL lets a device give any result, as the table of builtins lists them.

#pragma once

#include <span>
#include <string_view>

#include "compiler/tree/builtin.h"

namespace shadestep {

// It concerns only the overloads for floats. Overflow, a NaN and an Inf are open for every builtin,
// and are not listed.
struct OpenCase {
  // WGSL over the arguments a, b and c, as compiler/hazards/formulas.h reads it.
  std::string_view condition;
  // What the builtin is given then. {a} and {b} are the values of two arguments.
  std::string_view given;
  std::string_view advice;
  uint8_t first_shown = 0;  // Which argument {a} is.
};

std::span<const OpenCase> open_cases(Builtin builtin);

}  // namespace shadestep
