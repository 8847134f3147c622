// Holds a pass's `needs_absent` and `removes` against the trees before and after it.

#pragma once

#include <optional>

#include "compiler/rewrite/pass.h"
#include "compiler/source/failure.h"
#include "compiler/tree/program.h"

namespace shadestep {

// The first node that has it, or the root where no one node does. Empty if the program has none.
Node find_form(const Program& program, Form form, Target target);
// As "a `for` or `while` loop".
std::string_view form_text(Form form);

// An internal failure that names the pass and the first form that should not be there.
std::optional<Failure> check_forms(const Pass& pass, const Program& before, const Program& after,
                                   Target target);

}  // namespace shadestep
