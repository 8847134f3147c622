// Each index that could reach outside the invocation's own memory passes through a clamp.

#pragma once

#include "compiler/rewrite/snippets.h"

namespace shadestep {

bool is_risky_index(Node node);
// Notes `number` in `seen` when it clamps, unless the invocation has been discarded.
Node clamp_index(Rewriter& r, Snippets& snippets, Index access, uint32_t number, Node discarded);

}  // namespace shadestep
