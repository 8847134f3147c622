// The pass manager: runs a pipeline on one entry point and keeps every step.

#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "compiler/rewrite/pass.h"
#include "compiler/source/failure.h"
#include "compiler/tree/program.h"

namespace shadestep {

// One entry point's tree after a pass.
struct PassResult {
  const Pass* pass = nullptr;  // None for the first step, `source`.
  Program program;
  bool changed = false;
  HostFacts facts;  // Of this pass and those before it.
  std::vector<Removal> removals;
  std::string messages;  // The end of what an own pass wrote to its standard error.

  std::string_view name() const { return pass != nullptr ? pass->name : "source"; }
};

struct Lowering {
  LoweringOptions options;
  Stage stage = Stage::compute;
  // `source`, then every pass, idle ones too. After a failure, those that were reached.
  std::vector<PassResult> steps;
  std::optional<Failure> failure;
};

// Never throws. A broken invariant becomes an internal failure that names the pass.
Lowering lower(const Program& source, const LoweringOptions& options);
// The same with the passes given, in place of the target's.
Lowering lower(const Program& source, const LoweringOptions& options,
               std::span<const Pass* const> passes);

}  // namespace shadestep
