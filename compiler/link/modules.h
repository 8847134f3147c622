// The module linker, for WESL and naga_oil.

#pragma once

#include "compiler/link/module.h"

namespace shadestep::linking {

// Gives all of `own`, which is the text of the file `own_file`, and what it uses of other modules.
MappedText link_modules(Linking& linking, ModuleSyntax syntax, uint32_t own_file,
                        const MappedText& own);

}  // namespace shadestep::linking
