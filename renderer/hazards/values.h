// Hazards in the values that invocations compute: results that WGSL leaves open, or that are likely
// wrong. One counts only if an output rests on it.

#pragma once

#include "renderer/hazards/hazard.h"
#include "renderer/trace/probed_step.h"

namespace shadestep::hazards {

// It takes one instrumented run, and two more of a second pipeline if any check offends.
Outcome<Hazards> find_value_hazards(const trace::DebugTarget& target);

}  // namespace shadestep::hazards
