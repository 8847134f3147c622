// A recording's frame as a job that can run, with no project.

#pragma once

#include "renderer/recording/recording.h"

namespace shadestep {

// Those under which that call gave the results.
LoweringOptions options_of_call(const Recording& recording, uint32_t call);

// Gives each call that has a source its code for that device, under the recording's options. The
// guards' buffers come after the recording's own.
Outcome<Job> job_with_code(const Recording& recording, const DeviceInfo& device);

}  // namespace shadestep
