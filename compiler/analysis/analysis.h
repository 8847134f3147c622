// The rules of WGSL that follow values and pointers through the whole module.

#pragma once

#include <vector>

#include "compiler/source/diagnostic.h"
#include "compiler/tree/program.h"

namespace shadestep {

// A function may not reach one variable under two names if it writes through either: not through
// two pointer parameters, and not through one of them and the variable's own name.
std::vector<Diagnostic> check_aliasing(const Program& program);
// A buffer that is passed to a function must be large enough for every view that the function, or
// one that it calls, takes of it.
std::vector<Diagnostic> check_buffer_views(const Program& program);

// Runs the alias, buffer-view and uniformity analyses on the declarations that passed the checker.
// Diagnostic filters are already applied to the result, which may hold warnings and notes.
std::vector<Diagnostic> analyse(const Program& program);

}  // namespace shadestep
