#include "renderer/device/requirements.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "renderer/device/formats.h"
#include "renderer/device/interface.h"
#include "renderer/job/whole_texture.h"

namespace shadestep::vulkan {
namespace {

// Vulkan states no limit, but drivers keep a table as long as the highest number.
constexpr uint32_t highest_binding = 65535;

struct DescriptorKind {
  VkDescriptorType type;
  const char* limit;
};

constexpr auto descriptor_kinds = std::to_array<DescriptorKind>({
    {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, "maxPerStageDescriptorUniformBuffers"},
    {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, "maxPerStageDescriptorStorageBuffers"},
    {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, "maxPerStageDescriptorSampledImages"},
    {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, "maxPerStageDescriptorStorageImages"},
    {VK_DESCRIPTOR_TYPE_SAMPLER, "maxPerStageDescriptorSamplers"},
});

template <typename Work>
void require_input_sizes(const Gpu& gpu, const Work& work, const Resources& resources) {
  for (const JobBinding& binding : work.bindings) {
    if (is_buffer(binding.kind)) {
      const bool uniform = binding.kind == BindingKind::uniform_buffer;
      gpu.require_within(
          uniform ? "maxUniformBufferRange" : "maxStorageBufferRange",
          binding.size.value_or(resources.buffers[binding.resource]->size() - binding.offset),
          "the buffer at " + name_of(binding.point));
    }
  }
  gpu.require_within("maxPushConstantsSize", work.immediates.size(), "the push-constant block");
}

void require_bindings(const Gpu& gpu, const StageBinary& binary,
                      std::span<const JobBinding> bindings, const std::string& stage) {
  std::map<VkDescriptorType, uint32_t> counts;
  for (const JobBinding& binding : bindings) {
    if (!binary.declared.contains(binding.point)) {
      continue;
    }
    ++counts[descriptor_type(binding.kind)];
    gpu.require_within("maxBoundDescriptorSets", uint64_t{binding.point.group} + 1,
                       name_of(binding.point));
    if (binding.point.binding > highest_binding) {
      throw Error(FailureKind::unsupported,
                  fmt::format("{} is beyond the limit of {} on binding numbers",
                              name_of(binding.point), highest_binding));
    }
    if (is_writable(binding.kind) && binary.stage == Stage::fragment) {
      gpu.require("fragmentStoresAndAtomics", stage);
    }
  }
  for (const DescriptorKind& kind : descriptor_kinds) {
    gpu.require_within(kind.limit, counts[kind.type], stage);
  }
}

void require_vertex_input(const Gpu& gpu, const Draw& draw) {
  gpu.require_within("maxVertexInputBindings", draw.vertex_buffers.size(), "the draw");
  for (const VertexBuffer& vertices : draw.vertex_buffers) {
    gpu.require_within("maxVertexInputBindingStride", vertices.stride, "a vertex buffer");
    for (const VertexAttribute& attribute : vertices.attributes) {
      const std::string what = fmt::format("the attribute at @location({})", attribute.location);
      gpu.require_within("maxVertexInputAttributes", uint64_t{attribute.location} + 1, what);
      gpu.require_within("maxVertexInputAttributeOffset", attribute.offset, what);
      if ((gpu.properties_of(format_of(attribute.format)).bufferFeatures &
           VK_FORMAT_FEATURE_VERTEX_BUFFER_BIT) == 0) {
        gpu.refuse(fmt::format("{} needs the vertex format {}", what, spelling(attribute.format)));
      }
    }
  }
}

void require_blending(const Gpu& gpu, const ColorTarget& target, TextureFormat drawn) {
  if ((gpu.features_of(format_of(drawn)) & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT) == 0) {
    gpu.refuse(fmt::format("the draw needs blending of {}", spelling(drawn)));
  }
  const auto& [color, alpha] = *target.blend;
  for (const BlendFactor factor :
       {color.source, color.destination, alpha.source, alpha.destination}) {
    if (factor >= BlendFactor::src1 && factor <= BlendFactor::one_minus_src1_alpha) {
      gpu.require("dualSrcBlend", "the draw");
    }
  }
}

uint64_t components_of(const std::map<uint32_t, ChannelKind>& by_location) {
  return by_location.empty() ? 0 : (uint64_t{by_location.rbegin()->first} + 1) * 4;
}

uint64_t whole_pixels(std::initializer_list<float> lengths) {
  return static_cast<uint64_t>(std::ceil(std::min(std::max(lengths), 0x1p32F)));
}

}  // namespace

void require_room(const Gpu& gpu, const Job& job) {
  uint64_t bytes = 0;
  for (const Texture& texture : job.textures) {
    require_extent(gpu, texture);
    bytes += total_bytes(texture);
  }
  uint64_t heap = 0;
  for (const VkMemoryHeap& each : std::span(gpu.memory.memoryHeaps, gpu.memory.memoryHeapCount)) {
    heap = std::max(heap, each.size);
  }
  if (bytes > heap) {
    throw Error(FailureKind::unsupported,
                fmt::format("the textures need {} MiB, and the device '{}' has {}", bytes >> 20U,
                            gpu.info.name, heap >> 20U));
  }
}

void require_sizes(const Gpu& gpu, const Dispatch& dispatch, const Resources& resources) {
  require_input_sizes(gpu, dispatch, resources);
  gpu.require_within("maxComputeSharedMemorySize", dispatch.workgroup_bytes, "workgroup memory");
  for (size_t axis = 0; axis < 3 && !dispatch.indirect; ++axis) {
    gpu.require_within(fmt::format("maxComputeWorkGroupCount[{}]", axis),
                       dispatch.workgroups.at(axis), "the dispatch");
  }
}

void require_sizes(const Gpu& gpu, const Draw& draw, const Resources& resources) {
  require_input_sizes(gpu, draw, resources);
  const Texture target = target_shape(draw, resources);
  gpu.require_within("maxFramebufferWidth", target.width, "the picture");
  gpu.require_within("maxFramebufferHeight", target.height, "the picture");
  for (const ColorTarget& color : draw.colors) {
    gpu.require_within("maxColorAttachments", uint64_t{color.location} + 1,
                       fmt::format("the output at @location({})", color.location));
  }
  if (draw.viewport) {
    const auto [x, y, width, height] = *draw.viewport;
    gpu.require_within("maxViewportDimensions", whole_pixels({width, height}), "the viewport");
    gpu.require_within("viewportBoundsRange", whole_pixels({-x, -y, x + width, y + height}),
                       "the viewport");
  }
}

void require_stage(const Gpu& gpu, const StageBinary& binary,
                   std::span<const JobBinding> bindings) {
  const std::string stage = fmt::format("the {} stage", spelling(binary.stage));
  for (const std::string& feature : binary.features) {
    gpu.require(feature, stage);
  }
  require_bindings(gpu, binary, bindings, stage);
  gpu.require_within("maxPushConstantsSize", binary.immediate_bytes, stage);
  if (binary.stage == Stage::vertex) {
    gpu.require_within("maxVertexOutputComponents", components_of(binary.outputs), stage);
  } else if (binary.stage == Stage::fragment) {
    gpu.require_within("maxFragmentInputComponents", components_of(binary.inputs), stage);
  }
}

void require_dispatch_state(const Gpu& gpu, const StageBinary& binary, const Dispatch& dispatch) {
  uint64_t invocations = 1;
  for (size_t axis = 0; axis < 3; ++axis) {
    const uint32_t size = binary.workgroup_size.at(axis);
    gpu.require_within(fmt::format("maxComputeWorkGroupSize[{}]", axis), size, "@workgroup_size");
    invocations *= size;
  }
  gpu.require_within("maxComputeWorkGroupInvocations", invocations, "@workgroup_size");
  if (const uint32_t size = dispatch.subgroup_size; size != 0) {
    gpu.require("requiredSubgroupSizeStages", "@subgroup_size");
    gpu.require_within("maxSubgroupSize", size, "@subgroup_size");
    gpu.require_within("maxComputeWorkgroupSubgroups", (invocations + size - 1) / size,
                       "@subgroup_size");
    if (size < gpu.info.limits.at("minSubgroupSize")) {
      gpu.refuse(fmt::format("@subgroup_size needs a minSubgroupSize of {}", size));
    }
  }
}

void require_draw_state(const Gpu& gpu, const Draw& draw, const Resources& resources) {
  require_vertex_input(gpu, draw);
  if (draw.unclipped_depth) {
    gpu.require("depthClamp", "unclipped depth");
  }
  if (draw.depth && draw.depth->bias.clamp != 0) {
    gpu.require("depthBiasClamp", "a clamp of the depth bias");
  }
  for (const ColorTarget& target : draw.colors) {
    if (target.blend) {
      require_blending(gpu, target, resources.format_of(target.attachment));
    }
    if (target.location > 0) {
      gpu.require("independentBlend", "a second colour output");
    }
  }
}

}  // namespace shadestep::vulkan
