// What `steps` says of SPIR-V and of the optimiser's steps.

#pragma once

#include "app/reports/json.h"
#include "compiler/optimiser/instruction_diff.h"
#include "compiler/source/source.h"
#include "renderer/plan/steps.h"

namespace shadestep {

struct OptimisedStep {
  const Step* step = nullptr;
  bool changed = false;
  EditCount count;
  size_t instructions = 0;  // In its functions, once it is done.
  InstructionDiff diff;     // Only if it was asked for, and the step changed something.
};

// Takes a module with no line numbers through those of the steps that optimise. The first result is
// for the SPIR-V step itself. There are none without the optimiser.
Outcome<std::vector<OptimisedStep>> optimised_steps(std::span<const Step> steps,
                                                    const SpirvModule& module, bool with_diffs);

// One line.
std::string optimised_text(const OptimisedStep& optimised);
Json optimised_json(const OptimisedStep& optimised, const Source& source);

}  // namespace shadestep
