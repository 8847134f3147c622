#include "renderer/device/rendering.h"

#include <array>
#include <vector>

#include "renderer/device/pipeline.h"

namespace shadestep::vulkan {
namespace {

VkRenderingAttachmentInfo attachment_info(const auto& target, const Resources& resources) {
  const TexelLayout layout = texel_layout(resources.format_of(target.attachment));
  const auto view_of = [&](const Attachment& attachment) {
    return resources.images[attachment.texture]->view(
        attachment.view(), layout.is_color() ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT
                                             : VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
  };
  VkRenderingAttachmentInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                 .imageView = view_of(target.attachment),
                                 .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                 .resolveImageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                 .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
                                 .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
  if (target.resolve) {
    const bool exact = !layout.is_color() || layout.is_integer();
    info.resolveMode = exact ? VK_RESOLVE_MODE_SAMPLE_ZERO_BIT : VK_RESOLVE_MODE_AVERAGE_BIT;
    info.resolveImageView = view_of(*target.resolve);
  }
  return info;
}

VkRenderingAttachmentInfo color_info(const ColorTarget& target, const Resources& resources) {
  VkRenderingAttachmentInfo info = attachment_info(target, resources);
  if (target.clear) {
    info.loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR;
    info.clearValue.color = clear_color(resources.format_of(target.attachment), *target.clear);
  }
  return info;
}

// An aspect that is not even stored may be sampled meanwhile.
VkRenderingAttachmentInfo aspect_info(const DepthTarget& target, const Resources& resources,
                                      Aspect aspect) {
  const std::optional<uint32_t> stencil = target.stencil.value_or(StencilState{}).clear;
  const bool is_depth = aspect == Aspect::depth_only;
  VkRenderingAttachmentInfo info = attachment_info(target, resources);
  info.clearValue.depthStencil = {target.clear.value_or(0), stencil.value_or(0) & 0xFFU};
  if (is_depth ? target.clear.has_value() : stencil.has_value()) {
    info.loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR;
  }
  if (!(is_depth ? target.changes_depth() : target.changes_stencil())) {
    info.storeOp = VK_ATTACHMENT_STORE_OP_NONE;
  }
  return info;
}

}  // namespace

VkClearColorValue clear_color(TextureFormat format, const Texel& value) {
  const bool is_integer = texel_layout(format).is_integer();
  std::array<uint8_t, 16> bytes{};
  encode_texel(format, value, bytes.data());
  const Texel held = decode_texel(format, bytes.data());
  VkClearColorValue color{};
  for (size_t channel = 0; channel < 4; ++channel) {
    if (is_integer) {
      color.uint32[channel] = static_cast<uint32_t>(static_cast<int64_t>(held[channel]));
    } else {
      color.float32[channel] = static_cast<float>(value[channel]);
    }
  }
  return color;
}

void begin_rendering(VkCommandBuffer commands, const Draw& draw, const Resources& resources) {
  std::vector<VkRenderingAttachmentInfo> colors;
  for (const ColorTarget* target : targets_by_location(draw)) {
    colors.push_back(target != nullptr
                         ? color_info(*target, resources)
                         : VkRenderingAttachmentInfo{VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO});
  }
  const Texture shape = target_shape(draw, resources);
  VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                       .renderArea = {{}, {shape.width, shape.height}},
                       .layerCount = 1,
                       .colorAttachmentCount = count_of(colors),
                       .pColorAttachments = colors.data()};
  VkRenderingAttachmentInfo depth{};
  VkRenderingAttachmentInfo stencil{};
  if (draw.depth) {
    const TexelLayout layout = texel_layout(resources.format_of(draw.depth->attachment));
    depth = aspect_info(*draw.depth, resources, Aspect::depth_only);
    stencil = aspect_info(*draw.depth, resources, Aspect::stencil_only);
    info.pDepthAttachment = layout.depth ? &depth : nullptr;
    info.pStencilAttachment = layout.stencil ? &stencil : nullptr;
  }
  vkCmdBeginRendering(commands, &info);
}

bool can_rasterise(const Draw& draw, const Resources& resources) {
  return draw.has_vertices() &&
         (!draw.viewport || (draw.viewport->width > 0 && draw.viewport->height > 0)) &&
         (!draw.indices || draw.indices->offset < resources.buffers[draw.indices->buffer]->size());
}

void set_dynamic_state(VkCommandBuffer commands, const Draw& draw, const Resources& resources) {
  const Texture shape = target_shape(draw, resources);
  const Viewport view = draw.viewport.value_or(
      Viewport{0, 0, static_cast<float>(shape.width), static_cast<float>(shape.height)});
  // A negative height turns Vulkan's Y, which points down, into WebGPU's.
  const VkViewport flipped{view.x,       view.y + view.height, view.width,
                           -view.height, draw.min_depth,       draw.max_depth};
  vkCmdSetViewport(commands, 0, 1, &flipped);
  const Area area = draw.scissor.value_or(Area{0, 0, shape.width, shape.height});
  const VkRect2D scissor{{static_cast<int32_t>(area.x), static_cast<int32_t>(area.y)},
                         {area.width, area.height}};
  vkCmdSetScissor(commands, 0, 1, &scissor);
  vkCmdSetBlendConstants(commands, draw.blend_constant.data());
  const StencilState stencil =
      draw.depth ? draw.depth->stencil.value_or(StencilState{}) : StencilState{};
  vkCmdSetStencilCompareMask(commands, VK_STENCIL_FACE_FRONT_AND_BACK, stencil.read_mask & 0xFFU);
  vkCmdSetStencilWriteMask(commands, VK_STENCIL_FACE_FRONT_AND_BACK, stencil.write_mask & 0xFFU);
  vkCmdSetStencilReference(commands, VK_STENCIL_FACE_FRONT_AND_BACK, stencil.reference & 0xFFU);
}

void draw_vertices(VkCommandBuffer commands, const Draw& draw, const Resources& resources) {
  const auto handle = [&](uint32_t buffer) { return resources.buffers[buffer]->handle(); };
  for (uint32_t slot = 0; slot < draw.vertex_buffers.size(); ++slot) {
    const VertexBuffer& vertices = draw.vertex_buffers[slot];
    VkBuffer buffer = handle(vertices.buffer);
    const VkDeviceSize offset = vertices.attributes.empty() ? 0 : vertices.offset;
    vkCmdBindVertexBuffers(commands, slot, 1, &buffer, &offset);
  }
  const std::optional<IndexBuffer>& indices = draw.indices;
  if (indices) {
    vkCmdBindIndexBuffer(commands, handle(indices->buffer), indices->offset,
                         static_cast<VkIndexType>(indices->format));
    vkCmdDrawIndexed(commands, draw.vertex_count, draw.instance_count, draw.first_vertex,
                     indices->base_vertex, draw.first_instance);
  } else {
    vkCmdDraw(commands, draw.vertex_count, draw.instance_count, draw.first_vertex,
              draw.first_instance);
  }
}

}  // namespace shadestep::vulkan
