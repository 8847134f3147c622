// Which loops are worth unrolling. WGSL has no way to ask for it, and SPIRV-Tools sets no limit.

#pragma once

#include <set>

#include "compiler/spirv/indexed_module.h"

namespace shadestep::optimiser {

// The OpLoopMerge of each loop that counts between constants in a few turns, and that would grow to
// no more than so many instructions.
std::set<uint32_t> loops_to_unroll(const spirv::IndexedModule& module, uint64_t most_instructions);

}  // namespace shadestep::optimiser
