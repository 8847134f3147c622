// What a pass took out and why, which the new tree cannot say. The rewriter notes it for the diff.

#pragma once

#include "compiler/tree/node.h"

namespace shadestep {

// A node of the step before that a pass replaced or removed.
struct Removal {
  Node node;
  Reason reason = Reason::none;
};

}  // namespace shadestep
