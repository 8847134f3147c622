// Runs one pass of SPIRV-Tools in a child process, and keeps each instruction's origin.

#pragma once

#include <memory>

#include "compiler/optimiser/passes.h"
#include "compiler/spirv/writer.h"

namespace shadestep {

// Each step needs the results of all the steps before it, so this keeps its latest few. Copies
// share them, and any thread may call it.
class Optimiser {
 public:
  explicit Optimiser(const OptimiserPass& pass);

  // The result is valid, and has the same words if the pass found nothing to do. A failure, such as
  // a crash or the limit on time, names the pass.
  Outcome<SpirvModule> operator()(const SpirvModule& module) const;

 private:
  struct Results;

  const OptimiserPass* pass_;
  std::shared_ptr<Results> results_;
};

}  // namespace shadestep
