// Builds the pipeline of a draw or a dispatch.

#pragma once

#include <vector>

#include "renderer/device/binary.h"
#include "renderer/device/resources.h"

namespace shadestep::vulkan {

struct Pipeline {
  VkPipelineBindPoint bind_point = VK_PIPELINE_BIND_POINT_COMPUTE;
  VkShaderStageFlags stages = 0;
  std::vector<StageBinary> binaries;
  std::vector<Owned<VkDescriptorSetLayout>> set_layouts;
  Owned<VkPipelineLayout> layout;  // Its push constants are all that the device has.
  Owned<VkPipeline> pipeline;

  VkShaderStageFlags stages_declaring(BindingPoint point) const;
};

// All that these read must be in the key that pipeline_cache.cpp makes.
Pipeline build_pipeline(const Gpu& gpu, const Dispatch& dispatch,
                        VkPipelineCreateFlags flags = VK_PIPELINE_CREATE_DISPATCH_BASE_BIT);
Pipeline build_pipeline(const Gpu& gpu, const Draw& draw, const Resources& resources,
                        VkPipelineCreateFlags flags = 0);

bool restarts_strips(const Draw& draw);
// Targets go by location, so there may be gaps.
std::vector<const ColorTarget*> targets_by_location(const Draw& draw);

}  // namespace shadestep::vulkan
