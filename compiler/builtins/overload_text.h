// A function's overloads, as people read them.

#pragma once

#include <string>

#include "compiler/builtins/table.h"

namespace shadestep {

struct OverloadText {
  std::string callee;
  std::vector<std::string> parameters;  // `edge: T`. One that is optional is in brackets.
  std::string rest;                     // All that follows the `)`.
};

// Those that start with the `given` arguments and have one at `place`, or all if there are none.
std::vector<OverloadText> overload_texts(Builtin builtin, std::span<const Node> given,
                                         size_t place);

}  // namespace shadestep
