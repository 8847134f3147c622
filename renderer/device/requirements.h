// Refuses what a device cannot do before its driver sees it, and names the feature or limit.

#pragma once

#include <span>

#include "renderer/device/binary.h"
#include "renderer/device/resources.h"

namespace shadestep::vulkan {

// The sizes of the job's resources, one by one and together.
void require_room(const Gpu& gpu, const Job& job);
// What differs between runs of one pipeline: the sizes of buffers, dispatches and targets.
void require_sizes(const Gpu& gpu, const Dispatch& dispatch, const Resources& resources);
void require_sizes(const Gpu& gpu, const Draw& draw, const Resources& resources);
void require_stage(const Gpu& gpu, const StageBinary& binary, std::span<const JobBinding> bindings);
void require_dispatch_state(const Gpu& gpu, const StageBinary& binary, const Dispatch& dispatch);
void require_draw_state(const Gpu& gpu, const Draw& draw, const Resources& resources);

}  // namespace shadestep::vulkan
