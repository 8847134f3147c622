// Tells an edit that only writes a literal in another way from one that changes what is computed.

#pragma once

#include "compiler/tree/node.h"

namespace shadestep {

// Whether both are literals, or constructors of literals, and give their place the same value:
// `1` and `1.0f`, or `vec2(0.5)` and `vec2f(0.5f)`. Each comes with the conversion around it.
bool only_respells(Node before, Node after);

}  // namespace shadestep
