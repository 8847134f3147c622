// Vulkan's names for a job's formats and kinds. A job's other enums are in Vulkan's order, so a
// cast converts them. BlendFactor has a gap, which pipelines.cpp closes.

#pragma once

#include "renderer/device/handle.h"
#include "renderer/job/job.h"

namespace shadestep::vulkan {

VkFormat format_of(TextureFormat format);
VkFormat format_of(const VertexAttribute& attribute);
VkDescriptorType descriptor_type(BindingKind kind);
VkShaderStageFlagBits stage_bit(Stage stage);

}  // namespace shadestep::vulkan
