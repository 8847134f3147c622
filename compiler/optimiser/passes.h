// SPIRV-Tools' own passes, as steps: what each says about itself, and why it makes each edit.

#pragma once

#include <span>
#include <spirv/unified1/spirv.hpp>
#include <string_view>
#include <vector>

#include "compiler/print/diff.h"
#include "compiler/rewrite/pass.h"

namespace spvtools {
class Optimizer;
}

namespace shadestep {

struct InstructionReason {
  EditKind kind = EditKind::removed;
  spv::Op op = spv::OpNop;  // Before or after a replacement. OpNop stands for any.
  std::string_view why;
};

// What is done for a pass before the library gets the module.
enum class Preparation : uint8_t {
  none,
  choose_loops,    // The library unrolls only the loops that ask for it.
  needs_no_calls,  // The pass is wrong for a function that is called twice.
};

// Its examples are SPIR-V, and it has no `run`.
struct OptimiserPass : Pass {
  void (*add_to)(spvtools::Optimizer&) = nullptr;
  std::vector<InstructionReason> reasons;  // The first that fits is given.
  Preparation preparation = Preparation::none;
};

// In the order in which they run. Each is right without the others.
std::span<const OptimiserPass> optimiser_passes();
const OptimiserPass* find_optimiser_pass(std::string_view name);

}  // namespace shadestep
