// Records a job's draw or dispatch, with stand-ins for what WebGPU allows and Vulkan does not: a
// buffer bound at any offset, storage in bgra8unorm, and indirect arguments past the limits.

#pragma once

#include "renderer/device/recorder.h"

namespace shadestep::vulkan {

// `resources` has the stand-ins at its end meanwhile.
void record_dispatch(CommandRecorder& recorder, const Dispatch& dispatch, Resources& resources);
void record_draw(CommandRecorder& recorder, const Draw& draw, Resources& resources,
                 std::optional<uint32_t> query);

}  // namespace shadestep::vulkan
