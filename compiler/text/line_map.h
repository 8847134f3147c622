// The way from a line of SPIRV-Cross's output back to the WGSL. SPIRV-Cross can pass line numbers
// through as #line directives, so each instruction is given its own index as its line, and the
// directives are taken out of the text again.

#pragma once

#include <cstdint>
#include <vector>

#include "compiler/text/target_text.h"
#include "compiler/text/translation.h"

namespace shadestep {

// The module with such line numbers in place of the real ones.
std::vector<uint32_t> number_instructions(const SpirvModule& module);

// What SPIRV-Cross made of that, without the directives.
TargetText map_lines(Translation translation, const SpirvModule& module);

}  // namespace shadestep
