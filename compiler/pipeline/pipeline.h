// Which passes each target runs, and in which order.

#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/rewrite/pass.h"
#include "compiler/source/failure.h"

namespace shadestep {

struct PipelineEntry {
  Pass pass;
  std::vector<Target> targets;  // None for a pass that runs only if the user adds it.

  bool serves(Target target) const;
  // "all", "if added", or such as "glsl, hlsl".
  std::string target_names() const;
};

// Every pass, in the one order that all targets share.
std::span<const PipelineEntry> all_passes();
const Pass* find_pass(std::string_view name);
// None for a pass that is not one of ours.
const PipelineEntry* entry_of(const Pass* pass);
// All of ours, with the user's own among them. One that follows a pass which does not run keeps
// that place.
std::vector<const Pass*> passes_in_order(const LoweringOptions& options);

// The target's passes and the user's own, less `skip` and plus `with`. It fails on a name that is
// no pass, and where a pass would lack one that it needs; the message names both.
Outcome<std::vector<const Pass*>> plan_pipeline(const LoweringOptions& options);

}  // namespace shadestep
