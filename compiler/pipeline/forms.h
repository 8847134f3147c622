// Holds a pass's `needs_absent` and `removes` against the trees before and after it.

#pragma once

#include <optional>

#include "compiler/rewrite/pass.h"
#include "compiler/source/failure.h"
#include "compiler/tree/program.h"

namespace shadestep {

// An internal failure that names the pass and the first form that should not be there.
std::optional<Failure> check_forms(const Pass& pass, const Program& before, const Program& after,
                                   Target target);

}  // namespace shadestep
