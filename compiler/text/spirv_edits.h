// What SPIR-V forces on a shader: blocks for its loops, memory for its variables, and so on.

#pragma once

#include "compiler/text/target_text.h"

namespace shadestep {

// `disassemble`, with those edits.
Outcome<TargetText> explained_spirv(const SpirvModule& module);

}  // namespace shadestep
