// The rules of WGSL that follow values and pointers through the whole module.

#pragma once

#include <vector>

#include "compiler/source/diagnostic.h"
#include "compiler/tree/program.h"

namespace shadestep {

// Runs the alias, buffer-view and uniformity analyses on the declarations that passed the checker.
// Diagnostic filters are already applied to the result, which may hold warnings and notes.
std::vector<Diagnostic> analyse(const Program& program);

}  // namespace shadestep
