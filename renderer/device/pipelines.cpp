#include "renderer/device/pipelines.h"

#include <algorithm>
#include <bit>
#include <chrono>

#include "renderer/device/formats.h"
#include "renderer/device/requirements.h"

namespace shadestep::vulkan {
namespace {

constexpr size_t pipelines_kept = 96;

void create_layout(const Gpu& gpu, std::span<const JobBinding> bindings, Pipeline& pipeline) {
  for (const StageBinary& binary : pipeline.binaries) {
    require_stage(gpu, binary, bindings);
    pipeline.stages |= stage_bit(binary.stage);
  }
  std::vector<std::vector<VkDescriptorSetLayoutBinding>> sets;
  for (const JobBinding& binding : bindings) {
    if (const VkShaderStageFlags stages = pipeline.stages_declaring(binding.point)) {
      sets.resize(std::max<size_t>(sets.size(), binding.point.group + 1));
      sets[binding.point.group].push_back(
          {binding.point.binding, descriptor_type(binding.kind), 1, stages});
    }
  }
  std::vector<VkDescriptorSetLayout> handles;
  for (const auto& set : sets) {
    const VkDescriptorSetLayoutCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = count_of(set),
        .pBindings = set.data()};
    pipeline.set_layouts.push_back(create(*gpu.device, info, vkCreateDescriptorSetLayout,
                                          vkDestroyDescriptorSetLayout, "laying out bindings"));
    handles.push_back(*pipeline.set_layouts.back());
  }
  const VkPushConstantRange immediates{pipeline.stages, 0, gpu.info.immediate_bytes};
  const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                        .setLayoutCount = count_of(handles),
                                        .pSetLayouts = handles.data(),
                                        .pushConstantRangeCount = 1,
                                        .pPushConstantRanges = &immediates};
  pipeline.layout = create(*gpu.device, info, vkCreatePipelineLayout, vkDestroyPipelineLayout,
                           "laying out bindings");
}

struct ShaderStages {
  ShaderStages(const Gpu& gpu, const Pipeline& pipeline) {
    for (const StageBinary& binary : pipeline.binaries) {
      const std::vector<uint32_t> words = binary.spirv.as<uint32_t>();
      const VkShaderModuleCreateInfo info{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                          .codeSize = words.size() * sizeof(uint32_t),
                                          .pCode = words.data()};
      modules.push_back(
          create(*gpu.device, info, vkCreateShaderModule, vkDestroyShaderModule, "loading SPIR-V"));
      infos.push_back({.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                       .stage = stage_bit(binary.stage),
                       .module = *modules.back(),
                       .pName = binary.entry.c_str()});
    }
  }

  std::vector<Owned<VkShaderModule>> modules;
  std::vector<VkPipelineShaderStageCreateInfo> infos;
};

struct VertexInput {
  explicit VertexInput(const Draw& draw) {
    for (const VertexBuffer& vertices : draw.vertex_buffers) {
      const uint32_t slot = count_of(buffers);
      buffers.push_back(
          {slot, vertices.stride,
           vertices.per_instance ? VK_VERTEX_INPUT_RATE_INSTANCE : VK_VERTEX_INPUT_RATE_VERTEX});
      for (const VertexAttribute& attribute : vertices.attributes) {
        attributes.push_back({attribute.location, slot, format_of(attribute), attribute.offset});
      }
    }
    info.vertexBindingDescriptionCount = count_of(buffers);
    info.pVertexBindingDescriptions = buffers.data();
    info.vertexAttributeDescriptionCount = count_of(attributes);
    info.pVertexAttributeDescriptions = attributes.data();
  }

  std::vector<VkVertexInputBindingDescription> buffers;
  std::vector<VkVertexInputAttributeDescription> attributes;
  VkPipelineVertexInputStateCreateInfo info{
      VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
};

// Vulkan's order is ours, except that it has more factors before those of the second source.
VkBlendFactor blend_factor(BlendFactor factor) {
  constexpr int gap = VK_BLEND_FACTOR_SRC1_COLOR - static_cast<int>(BlendFactor::src1);
  return static_cast<VkBlendFactor>(static_cast<int>(factor) +
                                    (factor >= BlendFactor::src1 ? gap : 0));
}

VkPipelineColorBlendAttachmentState blend_state(const ColorTarget& target) {
  const auto [color, alpha] = target.blend.value_or(Blend{});
  return {target.blend.has_value(),
          blend_factor(color.source),
          blend_factor(color.destination),
          static_cast<VkBlendOp>(color.operation),
          blend_factor(alpha.source),
          blend_factor(alpha.destination),
          static_cast<VkBlendOp>(alpha.operation),
          target.write_mask};
}

struct Outputs {
  explicit Outputs(const Draw& draw) {
    for (const ColorTarget* target : targets_by_location(draw)) {
      formats.push_back(target != nullptr ? format_of(*target->attachment.format)
                                          : VK_FORMAT_UNDEFINED);
      blends.push_back(blend_state(target != nullptr ? *target : ColorTarget{.write_mask = 0}));
    }
    rendering.colorAttachmentCount = blending.attachmentCount = count_of(formats);
    rendering.pColorAttachmentFormats = formats.data();
    blending.pAttachments = blends.data();
    if (draw.depth) {
      rendering.depthAttachmentFormat = format_of(TextureFormat::depth32float);
      depth.depthTestEnable = VK_TRUE;
      depth.depthWriteEnable = draw.depth->write;
      depth.depthCompareOp = static_cast<VkCompareOp>(draw.depth->comparison);
    }
  }

  std::vector<VkFormat> formats;
  std::vector<VkPipelineColorBlendAttachmentState> blends;
  VkPipelineRenderingCreateInfo rendering{VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO};
  VkPipelineColorBlendStateCreateInfo blending{
      VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO};
  VkPipelineDepthStencilStateCreateInfo depth{
      VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO};
};

Owned<VkPipeline> create_graphics_pipeline(const Gpu& gpu, const Draw& draw,
                                           const Pipeline& pipeline) {
  const ShaderStages stages(gpu, pipeline);
  const VertexInput input(draw);
  const Outputs outputs(draw);
  const VkPipelineInputAssemblyStateCreateInfo assembly{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = static_cast<VkPrimitiveTopology>(draw.topology)};
  const VkPipelineViewportStateCreateInfo viewport{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
      .viewportCount = 1,
      .scissorCount = 1};
  const VkPipelineRasterizationStateCreateInfo rasterization{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
      .cullMode = static_cast<VkCullModeFlags>(draw.cull),
      .frontFace = static_cast<VkFrontFace>(draw.front_face),
      .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo multisample{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = static_cast<VkSampleCountFlagBits>(std::popcount(draw.sample_mask)),
      .alphaToCoverageEnable = draw.alpha_to_coverage};
  constexpr std::array changing{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
  const VkPipelineDynamicStateCreateInfo dynamic{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
      .dynamicStateCount = count_of(changing),
      .pDynamicStates = changing.data()};
  const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                          .pNext = &outputs.rendering,
                                          .stageCount = count_of(stages.infos),
                                          .pStages = stages.infos.data(),
                                          .pVertexInputState = &input.info,
                                          .pInputAssemblyState = &assembly,
                                          .pViewportState = &viewport,
                                          .pRasterizationState = &rasterization,
                                          .pMultisampleState = &multisample,
                                          .pDepthStencilState = &outputs.depth,
                                          .pColorBlendState = &outputs.blending,
                                          .pDynamicState = &dynamic,
                                          .layout = *pipeline.layout};
  VkPipeline handle = VK_NULL_HANDLE;
  check(vkCreateGraphicsPipelines(*gpu.device, VK_NULL_HANDLE, 1, &info, nullptr, &handle),
        "compiling the shader");
  return own(*gpu.device, handle, vkDestroyPipeline);
}

Pipeline build(const Gpu& gpu, const Draw& draw) {
  Pipeline pipeline{.bind_point = VK_PIPELINE_BIND_POINT_GRAPHICS,
                    .binaries = {read_binary(draw.vertex, Stage::vertex)}};
  if (!draw.fragment.spirv.empty()) {
    pipeline.binaries.push_back(read_binary(draw.fragment, Stage::fragment));
  }
  require_draw_state(gpu, draw);
  create_layout(gpu, draw.bindings, pipeline);
  pipeline.pipeline = create_graphics_pipeline(gpu, draw, pipeline);
  return pipeline;
}

Pipeline build(const Gpu& gpu, const Dispatch& dispatch) {
  Pipeline pipeline{.binaries = {read_binary(dispatch.compute, Stage::compute)}};
  require_dispatch_state(gpu, pipeline.binaries[0], dispatch);
  create_layout(gpu, dispatch.bindings, pipeline);
  const ShaderStages stages(gpu, pipeline);
  const VkPipelineShaderStageRequiredSubgroupSizeCreateInfo subgroup_size{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
      .requiredSubgroupSize = dispatch.subgroup_size};
  VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                   .stage = stages.infos[0],
                                   .layout = *pipeline.layout};
  info.stage.pNext = dispatch.subgroup_size != 0 ? &subgroup_size : nullptr;
  VkPipeline handle = VK_NULL_HANDLE;
  check(vkCreateComputePipelines(*gpu.device, VK_NULL_HANDLE, 1, &info, nullptr, &handle),
        "compiling the shader");
  pipeline.pipeline = own(*gpu.device, handle, vkDestroyPipeline);
  return pipeline;
}

}  // namespace

VkShaderStageFlags Pipeline::stages_declaring(BindingPoint point) const {
  VkShaderStageFlags declaring = 0;
  for (const StageBinary& binary : binaries) {
    if (binary.declared.contains(point)) {
      declaring |= stage_bit(binary.stage);
    }
  }
  return declaring;
}

std::shared_ptr<const Pipeline> Pipelines::get(const Dispatch& dispatch) {
  return find_or_build(Dispatch{.compute = dispatch.compute,
                                .bindings = dispatch.bindings,
                                .subgroup_size = dispatch.subgroup_size});
}

std::shared_ptr<const Pipeline> Pipelines::get(const Draw& draw, uint32_t samples) {
  Draw key{.vertex = draw.vertex,
           .fragment = draw.fragment,
           .bindings = draw.bindings,
           .vertex_buffers = draw.vertex_buffers,
           .topology = draw.topology,
           .cull = draw.cull,
           .front_face = draw.front_face,
           .alpha_to_coverage = draw.alpha_to_coverage,
           .sample_mask = (1U << samples) - 1,
           .colors = draw.colors,
           .depth = draw.depth};
  for (VertexBuffer& vertices : key.vertex_buffers) {
    vertices.offset = 0;
  }
  for (ColorTarget& target : key.colors) {
    target.clear = {};
  }
  return find_or_build(key);
}

std::shared_ptr<const Pipeline> Pipelines::find_or_build(const Key& key) {
  const auto found =
      std::ranges::find_if(newest_first_, [&](const auto& kept) { return kept.first == key; });
  if (found != newest_first_.end()) {
    newest_first_.splice(newest_first_.begin(), newest_first_, found);
  } else {
    const auto start = std::chrono::steady_clock::now();
    Pipeline built = std::visit([&](const auto& work) { return build(gpu_, work); }, key);
    ++costs_.pipelines;
    costs_.milliseconds +=
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    newest_first_.emplace_front(key, std::make_shared<const Pipeline>(std::move(built)));
    if (newest_first_.size() > pipelines_kept) {
      newest_first_.pop_back();
    }
  }
  return newest_first_.front().second;
}

std::vector<const ColorTarget*> targets_by_location(const Draw& draw) {
  std::vector<const ColorTarget*> targets;
  for (const ColorTarget& target : draw.colors) {
    targets.resize(std::max<size_t>(targets.size(), target.location + 1));
    targets[target.location] = &target;
  }
  return targets;
}

}  // namespace shadestep::vulkan
