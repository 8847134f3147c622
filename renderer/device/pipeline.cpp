#include "renderer/device/pipeline.h"

#include <algorithm>

#include "renderer/device/formats.h"
#include "renderer/device/interface.h"
#include "renderer/device/requirements.h"
#include "renderer/job/combined.h"

namespace shadestep::vulkan {
namespace {

void create_layout(const Gpu& gpu, std::span<const JobBinding> bindings, Pipeline& pipeline) {
  for (const StageBinary& binary : pipeline.binaries) {
    require_supplied(binary, bindings);
    require_stage(gpu, binary, bindings);
    pipeline.stages |= stage_bit(binary.stage);
  }
  std::vector<std::vector<VkDescriptorSetLayoutBinding>> sets;
  for (const JobBinding& binding : bindings) {
    if (const VkShaderStageFlags stages = pipeline.stages_declaring(binding.point);
        stages != 0 && !is_combined_sampler(binding, bindings)) {
      sets.resize(std::max<size_t>(sets.size(), binding.point.group + 1));
      sets[binding.point.group].push_back(
          {binding.point.binding, descriptor_of(binding, bindings), 1, stages});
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

// Without it, `subgroup_size` must be the device's one stated size, though on some GPUs fewer lanes
// run together.
VkPipelineShaderStageCreateFlags varying_subgroups(const Gpu& gpu, const StageBinary& binary) {
  return binary.uses_subgroups && gpu.has("subgroupSizeControl")
             ? VK_PIPELINE_SHADER_STAGE_CREATE_ALLOW_VARYING_SUBGROUP_SIZE_BIT
             : 0;
}

// Vulkan promises them only where they divide a workgroup's rows.
VkPipelineShaderStageCreateFlags full_subgroups(const Gpu& gpu, const StageBinary& binary,
                                                uint32_t required_size) {
  const uint64_t size = required_size != 0 ? required_size : gpu.info.limits.at("maxSubgroupSize");
  return binary.uses_subgroups && gpu.has("computeFullSubgroups") &&
                 binary.workgroup_size[0] % size == 0
             ? VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT
             : 0;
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
                       .flags = varying_subgroups(gpu, binary),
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
        attributes.push_back(
            {attribute.location, slot, format_of(attribute.format), attribute.offset});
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

VkPipelineColorBlendAttachmentState blend_state(const ColorTarget& target, bool is_written) {
  const auto [color, alpha] = target.blend.value_or(Blend{});
  return {target.blend.has_value(),
          blend_factor(color.source),
          blend_factor(color.destination),
          static_cast<VkBlendOp>(color.operation),
          blend_factor(alpha.source),
          blend_factor(alpha.destination),
          static_cast<VkBlendOp>(alpha.operation),
          is_written ? target.write_mask : 0U};
}

VkStencilOpState stencil_state(const StencilFace& face) {
  return {static_cast<VkStencilOp>(face.fail), static_cast<VkStencilOp>(face.pass),
          static_cast<VkStencilOp>(face.depth_fail), static_cast<VkCompareOp>(face.comparison)};
}

struct Outputs {
  Outputs(const Draw& draw, const Resources& resources, const StageBinary& last_stage) {
    for (const ColorTarget* target : targets_by_location(draw)) {
      formats.push_back(target != nullptr ? format_of(resources.format_of(target->attachment))
                                          : VK_FORMAT_UNDEFINED);
      // Vulkan would leave garbage in a target that the shader has no output for.
      blends.push_back(target != nullptr
                           ? blend_state(*target, last_stage.stage == Stage::fragment &&
                                                      last_stage.outputs.contains(target->location))
                           : blend_state({}, false));
    }
    rendering.colorAttachmentCount = blending.attachmentCount = count_of(formats);
    rendering.pColorAttachmentFormats = formats.data();
    blending.pAttachments = blends.data();
    if (draw.depth) {
      add_depth(*draw.depth, resources.images[draw.depth->attachment.texture]->format());
    }
  }

  void add_depth(const DepthTarget& target, TextureFormat format) {
    if (texel_layout(format).depth) {
      rendering.depthAttachmentFormat = format_of(format);
      depth.depthTestEnable = VK_TRUE;
      depth.depthWriteEnable = target.write;
      depth.depthCompareOp = static_cast<VkCompareOp>(target.comparison);
    }
    if (texel_layout(format).stencil) {
      const StencilState stencil = target.stencil.value_or(StencilState{});
      rendering.stencilAttachmentFormat = format_of(format);
      depth.stencilTestEnable = target.stencil.has_value();
      depth.front = stencil_state(stencil.front);
      depth.back = stencil_state(stencil.back);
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
                                           const Resources& resources, const Pipeline& pipeline,
                                           VkPipelineCreateFlags flags) {
  const ShaderStages stages(gpu, pipeline);
  const VertexInput input(draw);
  const Outputs outputs(draw, resources, pipeline.binaries.back());
  const DepthBias bias = draw.depth ? draw.depth->bias : DepthBias{};
  const std::array<VkSampleMask, 2> sample_mask{draw.sample_mask, ~0U};
  const VkPipelineInputAssemblyStateCreateInfo assembly{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = static_cast<VkPrimitiveTopology>(draw.topology),
      .primitiveRestartEnable = restarts_strips(draw)};
  const VkPipelineViewportStateCreateInfo viewport{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
      .viewportCount = 1,
      .scissorCount = 1};
  const VkPipelineRasterizationStateCreateInfo rasterization{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
      .depthClampEnable = draw.unclipped_depth,
      .cullMode = static_cast<VkCullModeFlags>(draw.cull),
      .frontFace = static_cast<VkFrontFace>(draw.front_face),
      .depthBiasEnable = bias != DepthBias{},
      .depthBiasConstantFactor = static_cast<float>(bias.constant),
      .depthBiasClamp = bias.clamp,
      .depthBiasSlopeFactor = bias.slope,
      .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo multisample{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples =
          static_cast<VkSampleCountFlagBits>(target_shape(draw, resources).samples),
      .pSampleMask = sample_mask.data(),
      .alphaToCoverageEnable = draw.alpha_to_coverage};
  constexpr std::array changing{
      VK_DYNAMIC_STATE_VIEWPORT,           VK_DYNAMIC_STATE_SCISSOR,
      VK_DYNAMIC_STATE_BLEND_CONSTANTS,    VK_DYNAMIC_STATE_STENCIL_COMPARE_MASK,
      VK_DYNAMIC_STATE_STENCIL_WRITE_MASK, VK_DYNAMIC_STATE_STENCIL_REFERENCE};
  const VkPipelineDynamicStateCreateInfo dynamic{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
      .dynamicStateCount = count_of(changing),
      .pDynamicStates = changing.data()};
  const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                          .pNext = &outputs.rendering,
                                          .flags = flags,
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

}  // namespace

Pipeline build_pipeline(const Gpu& gpu, const Draw& draw, const Resources& resources,
                        VkPipelineCreateFlags flags) {
  Pipeline pipeline{.bind_point = VK_PIPELINE_BIND_POINT_GRAPHICS,
                    .binaries = {read_binary(draw.vertex, Stage::vertex)}};
  if (!draw.fragment.spirv.empty()) {
    pipeline.binaries.push_back(read_binary(draw.fragment, Stage::fragment));
  }
  require_draw_state(gpu, draw, resources);
  require_matching_ends(pipeline.binaries, draw, resources);
  create_layout(gpu, draw.bindings, pipeline);
  pipeline.pipeline = create_graphics_pipeline(gpu, draw, resources, pipeline, flags);
  return pipeline;
}

Pipeline build_pipeline(const Gpu& gpu, const Dispatch& dispatch, VkPipelineCreateFlags flags) {
  Pipeline pipeline{.binaries = {read_binary(dispatch.compute, Stage::compute)}};
  require_dispatch_state(gpu, pipeline.binaries[0], dispatch);
  create_layout(gpu, dispatch.bindings, pipeline);
  const ShaderStages stages(gpu, pipeline);
  const VkPipelineShaderStageRequiredSubgroupSizeCreateInfo subgroup_size{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
      .requiredSubgroupSize = dispatch.subgroup_size};
  VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                   .flags = flags,
                                   .stage = stages.infos[0],
                                   .layout = *pipeline.layout};
  if (dispatch.subgroup_size != 0) {
    info.stage.pNext = &subgroup_size;
    info.stage.flags = 0;
  }
  info.stage.flags |= full_subgroups(gpu, pipeline.binaries[0], dispatch.subgroup_size);
  VkPipeline handle = VK_NULL_HANDLE;
  check(vkCreateComputePipelines(*gpu.device, VK_NULL_HANDLE, 1, &info, nullptr, &handle),
        "compiling the shader");
  pipeline.pipeline = own(*gpu.device, handle, vkDestroyPipeline);
  return pipeline;
}

VkShaderStageFlags Pipeline::stages_declaring(BindingPoint point) const {
  VkShaderStageFlags declaring = 0;
  for (const StageBinary& binary : binaries) {
    if (binary.declared.contains(point)) {
      declaring |= stage_bit(binary.stage);
    }
  }
  return declaring;
}

bool restarts_strips(const Draw& draw) {
  return draw.indices &&
         (draw.topology == Topology::line_strip || draw.topology == Topology::triangle_strip);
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
