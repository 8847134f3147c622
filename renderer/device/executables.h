// Asks a driver what it makes of a call, through VK_KHR_pipeline_executable_properties.

#pragma once

#include <vector>

#include "renderer/device/gpu.h"
#include "renderer/job/executable.h"
#include "renderer/job/job.h"

namespace shadestep::vulkan {

// Of the job's last call, which is a draw or a dispatch. Its resources need only their shapes.
std::vector<Executable> executables_of(const Gpu& gpu, const Job& job, bool listings);

}  // namespace shadestep::vulkan
