// Turns an indirect call into the direct one that its buffer asks for.

#pragma once

#include "renderer/job/job.h"

namespace shadestep {

// `job` has the buffers as they reach the call. As in WebGPU, arguments that cannot be met run
// nothing. Any other call stays as it is.
void make_direct(JobCall& call, const Job& job);

}  // namespace shadestep
