// Hazards in the values that one invocation computes.

#pragma once

#include "renderer/hazards/hazard.h"
#include "renderer/trace/probed_step.h"

namespace shadestep::hazards {

Outcome<Hazards> find_value_hazards(const trace::DebugTarget& target);

}  // namespace shadestep::hazards
