// WESL's `@if`, `@elif` and `@else`.

#pragma once

#include "compiler/link/module.h"

namespace shadestep::linking {

// Moves the conditions, and what they turn off, from the module's tokens to its cuts. Throws a
// CompileError.
void apply_wesl_conditions(Linking& linking, ModuleSyntax syntax, Module& module);

}  // namespace shadestep::linking
