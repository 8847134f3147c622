// What the rest of a pipeline relies on, and so what an own pass must leave as it is.

#pragma once

#include <optional>

#include "compiler/pipeline/lowering.h"

namespace shadestep {

// The first thing that `output` does wrong, if it is to follow the last step of `so_far`. The
// message completes "the pass ...", and its span is the output's own.
std::optional<Diagnostic> find_breach(const Lowering& so_far, const Program& output);

// Whether one of the passes so far has taken the form out.
bool has_removed(const Lowering& so_far, Form form);

}  // namespace shadestep
