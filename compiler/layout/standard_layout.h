// Plain Vulkan rounds arrays, matrices and structs in a uniform buffer up to 16 bytes. WGSL does
// not always, and SPIR-V has no way to declare that a module needs more of a device.

#pragma once

#include <optional>

#include "compiler/source/diagnostic.h"
#include "compiler/tree/program.h"

namespace shadestep {

// A note at the first uniform buffer that needs `uniformBufferStandardLayout`, if one does.
std::optional<Diagnostic> note_on_standard_layout(const Program& program);

}  // namespace shadestep
