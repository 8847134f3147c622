// Copying functions for the arguments that cannot be passed to them. Each copy names the place
// itself, and takes only its indices.

#pragma once

#include "compiler/rewrite/rewriter.h"

namespace shadestep {

// Whether an argument or a parameter is a texture or sampler that cannot be passed.
using HandleTest = bool (*)(Node);

// Does so for those, and for every pointer but one to a whole function or private variable. The
// program must have one entry point, and no `let` of a pointer, a texture or a sampler.
void specialise_calls(Rewriter& r, HandleTest is_unpassable);

}  // namespace shadestep
