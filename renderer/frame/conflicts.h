// WebGPU lets a call write a part of a resource in one way only, and not read it in another.

#pragma once

#include <functional>
#include <string>

#include "renderer/frame/outline.h"

namespace shadestep::building {

// Fails the call if it breaks that rule. `made` is one run of it, in that job.
void check_conflicts(const CallOutline& call, const JobCall& made, const Job& job,
                     const std::function<std::string(ResourceId)>& name_of);

}  // namespace shadestep::building
