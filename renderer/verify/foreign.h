// Takes in SPIR-V from another compiler, so that `verify` can run it in place of ours.

#pragma once

#include <map>
#include <string_view>

#include "renderer/job/job.h"
#include "renderer/plan/plan.h"

namespace shadestep {

// The stages of the plan for which the binary has an entry point. It is validated.
Outcome<std::map<Stage, StageCode>> foreign_stages(const Plan& plan, const Blob& spirv,
                                                   std::string_view file_name);

}  // namespace shadestep
