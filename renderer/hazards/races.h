// Data races between the invocations of one dispatch, or the fragments of one draw.

#pragma once

#include "renderer/hazards/hazard.h"
#include "renderer/trace/probed_step.h"

namespace shadestep::hazards {

// The memory that the check adds on the device. Past either, it checks a part, and says which.
struct RaceBounds {
  uint32_t shadow_bytes = 64U << 20U;
  uint32_t log_bytes = 8U << 20U;
};

// It takes one run, and if that finds a race, up to three more. It takes none where the stage
// writes no shared memory but by atomics. The target's step does not count.
Outcome<Hazards> find_races(const trace::DebugTarget& target, RaceBounds bounds = {});

}  // namespace shadestep::hazards
