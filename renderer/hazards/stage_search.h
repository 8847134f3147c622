// The hazards that one stage of one call has as it runs. renderer/findings adds those that take the
// whole frame to judge.

#pragma once

#include "renderer/hazards/hazard.h"
#include "renderer/trace/probed_step.h"

namespace shadestep::hazards {

// Give the target no step: after `robustness`, for one, no index is out of bounds.
Outcome<Hazards> find_hazards(const trace::DebugTarget& target);

}  // namespace shadestep::hazards
