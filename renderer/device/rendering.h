// The commands of a draw that are not its pipeline or its bindings.

#pragma once

#include "renderer/device/resources.h"

namespace shadestep::vulkan {

// Integers are clamped to what the format holds.
VkClearColorValue clear_color(TextureFormat format, const Texel& value);

// Whatever the draw says, the attachments are stored.
void begin_rendering(VkCommandBuffer commands, const Draw& draw, const Resources& resources);
// Not without vertices, indices or a viewport, which Vulkan does not allow to be empty.
bool can_rasterise(const Draw& draw, const Resources& resources);
void set_dynamic_state(VkCommandBuffer commands, const Draw& draw, const Resources& resources);
void draw_vertices(VkCommandBuffer commands, const Draw& draw, const Resources& resources);

}  // namespace shadestep::vulkan
