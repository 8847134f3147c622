// Vulkan's names for a job's formats and kinds. A job's other enums are in Vulkan's order, so a
// cast converts them. BlendFactor is the exception.

#pragma once

#include "renderer/device/handle.h"
#include "renderer/job/job.h"

namespace shadestep::vulkan {

VkFormat format_of(TextureFormat format);
VkFormat format_of(VertexFormat format);
VkImageAspectFlags aspects_of(TextureFormat format);
VkBlendFactor blend_factor(BlendFactor factor);
VkDescriptorType descriptor_type(BindingKind kind);
VkShaderStageFlagBits stage_bit(Stage stage);

}  // namespace shadestep::vulkan
