#include "renderer/device/requirements.h"

#include <fmt/core.h>

#include <algorithm>

#include "renderer/device/formats.h"
#include "renderer/job/soundness.h"
#include "renderer/job/targets.h"

namespace shadestep::vulkan {
namespace {

// Vulkan states no limit, but drivers keep a table as long as the highest number.
constexpr uint32_t highest_binding = 65535;

struct DescriptorKind {
  VkDescriptorType type;
  const char* name;
  const char* limit;
};

constexpr auto descriptor_kinds = std::to_array<DescriptorKind>({
    {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, "uniform buffer", "maxPerStageDescriptorUniformBuffers"},
    {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, "storage buffer", "maxPerStageDescriptorStorageBuffers"},
    {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, "texture", "maxPerStageDescriptorSampledImages"},
    {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, "storage texture", "maxPerStageDescriptorStorageImages"},
    {VK_DESCRIPTOR_TYPE_SAMPLER, "sampler", "maxPerStageDescriptorSamplers"},
});

std::string name_of(BindingPoint point) {
  return fmt::format("@group({}) @binding({})", point.group, point.binding);
}

template <typename Work>
void require_input_sizes(const Gpu& gpu, const Job& job, const Work& work) {
  for (const JobBinding& binding : work.bindings) {
    if (is_buffer(binding.kind)) {
      const bool uniform = binding.kind == BindingKind::uniform_buffer;
      gpu.require_within(uniform ? "maxUniformBufferRange" : "maxStorageBufferRange",
                         job.buffers[binding.resource].size(),
                         "the buffer at " + name_of(binding.point));
    }
  }
  gpu.require_within("maxPushConstantsSize", work.immediates.size(), "the push-constant block");
}

void require_supplied(const StageBinary& binary, std::span<const JobBinding> bindings) {
  for (const auto& [point, type] : binary.used) {
    const auto given = std::ranges::find(bindings, point, &JobBinding::point);
    if (given == bindings.end() || descriptor_type(given->kind) != type) {
      const auto* kind = std::ranges::find(descriptor_kinds, type, &DescriptorKind::type);
      throw Error(
          FailureKind::usage,
          fmt::format("the {} stage's binary expects a {} at {}, and the inputs have none there",
                      spelling(binary.stage),
                      kind == descriptor_kinds.end() ? "combined texture and sampler" : kind->name,
                      name_of(point)));
    }
  }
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
    const bool writes = binding.kind == BindingKind::writable_buffer ||
                        binding.kind == BindingKind::writable_texture;
    if (writes && binary.stage == Stage::fragment) {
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
      if ((gpu.properties_of(format_of(attribute)).bufferFeatures &
           VK_FORMAT_FEATURE_VERTEX_BUFFER_BIT) == 0) {
        gpu.refuse(fmt::format("{} needs the vertex format {}", what, spelling(attribute.format)));
      }
    }
  }
}

void require_blending(const Gpu& gpu, const ColorTarget& target, TextureFormat drawn) {
  const VkFormatProperties format = gpu.properties_of(format_of(drawn));
  if ((format.optimalTilingFeatures & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT) == 0) {
    gpu.refuse(fmt::format("the draw needs blending of {}", spelling(drawn)));
  }
  const auto& [color, alpha] = *target.blend;
  if (std::max({color.source, color.destination, alpha.source, alpha.destination}) >=
      BlendFactor::src1) {
    gpu.require("dualSrcBlend", "the draw");
  }
}

}  // namespace

void require_sizes(const Gpu& gpu, const Job& job) {
  if (job.dispatch() != nullptr) {
    require_input_sizes(gpu, job, *job.dispatch());
    gpu.require_within("maxComputeSharedMemorySize", job.dispatch()->workgroup_bytes,
                       "workgroup memory");
    for (size_t axis = 0; axis < 3; ++axis) {
      gpu.require_within(fmt::format("maxComputeWorkGroupCount[{}]", axis),
                         job.dispatch()->workgroups.at(axis), "the dispatch");
    }
  }
  if (job.draw() != nullptr) {
    require_input_sizes(gpu, job, *job.draw());
    gpu.require_within("maxFramebufferWidth", target_size(job, *job.draw())[0], "the picture");
    gpu.require_within("maxFramebufferHeight", target_size(job, *job.draw())[1], "the picture");
    if (const auto& viewport = job.draw()->viewport) {
      const float longest = std::min(std::max(viewport->width, viewport->height), 0x1p32F);
      gpu.require_within("maxViewportDimensions", static_cast<uint64_t>(longest), "the viewport");
    }
  }
}

void require_stage(const Gpu& gpu, const StageBinary& binary,
                   std::span<const JobBinding> bindings) {
  const std::string stage = fmt::format("the {} stage", spelling(binary.stage));
  for (const std::string& feature : binary.features) {
    gpu.require(feature, stage);
  }
  require_supplied(binary, bindings);
  require_bindings(gpu, binary, bindings, stage);
  gpu.require_within("maxPushConstantsSize", binary.immediate_bytes, stage);
  if (binary.stage == Stage::vertex) {
    gpu.require_within("maxVertexOutputComponents", uint64_t{binary.output_locations} * 4, stage);
  } else if (binary.stage == Stage::fragment) {
    gpu.require_within("maxFragmentInputComponents", uint64_t{binary.input_locations} * 4, stage);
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

void require_draw_state(const Gpu& gpu, const Draw& draw) {
  require_vertex_input(gpu, draw);
  for (const ColorTarget& target : draw.colors) {
    gpu.require_within("maxColorAttachments", uint64_t{target.location} + 1,
                       fmt::format("the output at @location({})", target.location));
    if (target.blend) {
      require_blending(gpu, target, *target.attachment.format);
    }
    if (target.location > 0) {
      gpu.require("independentBlend", "a second colour output");
    }
  }
}

}  // namespace shadestep::vulkan
