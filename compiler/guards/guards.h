// What is done to a step, unseen, before it is written as SPIR-V: the few rewrites without which
// SPIR-V cannot express it at all, and the guards that keep a device alive. Nothing else changes,
// so that early steps stay different binaries, and no guard changes a defined result.

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "compiler/target/options.h"
#include "compiler/tree/program.h"

namespace shadestep {

// The start of the status buffer. The host zeroes it before a run, and reads it afterwards.
struct GuardStatus {
  uint32_t exhausted_loop = 0;  // 1 + an index into Guarded::loops, or 0 if none ran out.
  uint32_t clamped_index = 0;   // 1 + an index into Guarded::indices, or 0 if none was clamped.
  uint32_t cut_loop = 0;        // As `exhausted_loop`, for one that the driver left unasked.
  // The host may set a smaller budget here, to try a run whose results it drops if a loop is
  // reported. Then discarded invocations report too, and later ones hurry if they can.
  uint32_t allowance = 0;
};

struct DeviceGuards {
  // How many times one invocation may reach the top of a loop, over all its loops. After that it
  // leaves every loop, and reports the first unless it has been discarded.
  uint32_t loop_budget = 1U << 24U;
  // Where the storage buffer that holds a GuardStatus is bound. Without it nothing is reported.
  std::optional<BindingPoint> status;
  // Once a loop has been reported, invocations that start later get a far smaller budget, so that a
  // loop that is endless in a million pixels is reported at once. Not in a shader with barriers.
  bool hurries_after_report = false;
  // Makes each branch on a uniform depend on the status buffer too. A driver that sees such a
  // branch may compile the shader again, with the uniform's value, for every draw and dispatch.
  bool hides_uniforms = false;
  // Loops of the step that the optimiser unrolls. They end by themselves, and a count would keep it
  // from unrolling them in the code that runs.
  std::vector<Node> unrolled_loops;
};

struct Guarded {
  // It has one entry point and no overrides. No `let` holds a pointer. Every pointer argument of a
  // user's function is `&v`, for a whole function or private variable, or a pointer parameter.
  Program program;
  Function entry;

  bool for_device = false;       // Whether it was given DeviceGuards.
  bool uses_status = false;      // Whether the program declares the status buffer.
  std::vector<uint32_t> tables;  // The words that must follow the GuardStatus in it.
  bool counts_loops = false;     // Whether it reports a loop that runs out.
  bool hurries = false;          // Whether DeviceGuards::hurries_after_report took effect.
  // Whether a run under an allowance is right if no loop is reported. A helper cannot report, and
  // may pass a value from its loop to a neighbour.
  bool can_be_tried = false;
  // In the user's text: the loops, with the first copy of a large array, and the indices into
  // function, private, workgroup and push-constant memory, or into values, that are clamped.
  std::vector<Span> loops;
  std::vector<Span> indices;
};

// Takes any step, `source` included, and builds in a store of its own that continues the step's.
// `options` gives the entry point and the overrides. Without `device`, as for text that is only
// read, no loop is counted and no index clamped. Throws a CompileError, as a pass does.
Guarded guard(const Program& step, const LoweringOptions& options,
              const std::optional<DeviceGuards>& device);

}  // namespace shadestep
