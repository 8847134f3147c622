// WESL's `import` and naga_oil's `#import`, which name things by the same trees of paths. Both
// readers throw a CompileError.

#pragma once

#include "compiler/link/module.h"

namespace shadestep::linking {

// Adds the imports of the statement whose word `import` is this token, each made from `model`.
// Gives the token after the statement.
uint32_t read_wesl_import(Module& module, uint32_t token, const Import& model);

// Moves `#import` and `#define_import_path` from the module's tokens to its imports and cuts.
void read_oil_imports(Module& module, NameTable& names);

}  // namespace shadestep::linking
