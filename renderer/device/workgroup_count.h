// In a piece of a dispatch, Vulkan counts only that piece's workgroups.

#pragma once

#include <array>
#include <cstdint>

#include "renderer/job/blob.h"

namespace shadestep::vulkan {

// Gives a binary the count of the whole dispatch as a constant, if it asks for it.
Blob with_workgroup_count(const Blob& spirv, const std::array<uint32_t, 3>& count);

}  // namespace shadestep::vulkan
