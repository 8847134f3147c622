// Which values the SPIR-V writer moves in a loop, where it has to move them part by part.

#pragma once

#include "compiler/tree/type.h"

namespace shadestep {

// Whether it is an array with too many parts to move one by one.
bool needs_loop(Type type);
// Whether it is one, or a struct that holds one.
bool holds_looped_array(Type type);

}  // namespace shadestep
