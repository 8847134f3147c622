// What a shader and its call need beyond the limits that every WebGPU device has. Nothing runs.

#pragma once

#include "renderer/hazards/hazard.h"
#include "renderer/inputs/stages.h"
#include "renderer/job/job.h"

namespace shadestep::hazards {

// What the host would lay out in the same way. The rest was made up here, and is not held to
// limits.
struct HostChoices {
  bool vertex_buffers = false;
  bool target_formats = false;
};

// `call` runs the stage, and `job` has its resources.
std::vector<Hazard> find_passed_limits(const PlannedStage& stage, const Job& job,
                                       const JobCall& call, HostChoices chosen);

}  // namespace shadestep::hazards
