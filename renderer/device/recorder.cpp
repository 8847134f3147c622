#include "renderer/device/recorder.h"

#include <algorithm>

#include "renderer/device/formats.h"
#include "renderer/job/soundness.h"

namespace shadestep::vulkan {
namespace {

// Vulkan forbids linear filtering of some formats, where WebGPU would have refused the bind group.
Sampler sampler_for(const Gpu& gpu, const Pipeline& pipeline, const JobBinding& binding,
                    std::span<const JobBinding> bindings, const Resources& resources) {
  Sampler sampler = resources.samplers[binding.resource];
  for (const StageBinary& binary : pipeline.binaries) {
    for (const auto& [texture_point, sampler_point] : binary.sampled_with) {
      const auto partner = std::ranges::find(bindings, texture_point, &JobBinding::point);
      if (sampler.comparison || sampler_point != binding.point || partner == bindings.end()) {
        continue;
      }
      const Texture& texture = resources.images[partner->resource]->texture();
      const VkFormatProperties format = gpu.properties_of(format_of(texture.format));
      if ((format.optimalTilingFeatures & VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT) == 0) {
        sampler.magnify = sampler.minify = sampler.mipmap = Filter::nearest;
        sampler.anisotropy = 1;
      }
    }
  }
  return sampler;
}

VkClearValue clear_value(const ColorTarget& target) {
  VkClearValue clear{};
  for (size_t channel = 0; channel < 4; ++channel) {
    if (texel_layout(*target.attachment.format).is_integer()) {
      clear.color.uint32[channel] =
          static_cast<uint32_t>(static_cast<int64_t>(target.clear->at(channel)));
    } else {
      clear.color.float32[channel] = static_cast<float>(target.clear->at(channel));
    }
  }
  return clear;
}

VkRenderingAttachmentInfo attachment_info(const Target& attachment, VkClearValue clear) {
  VkRenderingAttachmentInfo info{
      .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
      .imageView = attachment.drawn ? attachment.drawn->view() : VK_NULL_HANDLE,
      .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
      .resolveImageLayout = VK_IMAGE_LAYOUT_GENERAL,
      .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
      .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
      .clearValue = clear};
  if (attachment.resolved) {
    const Texture& texture = attachment.resolved->texture();
    const bool exact =
        texel_layout(texture.format).depth || texel_layout(texture.format).is_integer();
    info.resolveMode = exact ? VK_RESOLVE_MODE_SAMPLE_ZERO_BIT : VK_RESOLVE_MODE_AVERAGE_BIT;
    info.resolveImageView = attachment.resolved->view();
  }
  return info;
}

// A negative height turns Vulkan's Y, which points down, into WebGPU's.
VkViewport flipped_viewport(const Draw& draw, const Texture& shape) {
  const Viewport view = draw.viewport.value_or(
      Viewport{0, 0, static_cast<float>(shape.width), static_cast<float>(shape.height)});
  return {view.x, view.y + view.height, view.width, -view.height, draw.min_depth, draw.max_depth};
}

template <size_t count>
std::array<uint64_t, count> read_query(const Gpu& gpu, VkQueryPool pool) {
  std::array<uint64_t, count> values{};
  check(vkGetQueryPoolResults(*gpu.device, pool, 0, 1, sizeof values, values.data(), sizeof values,
                              VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
        "counting fragments");
  return values;
}

}  // namespace

CommandRecorder::CommandRecorder(const Gpu& gpu, Pipelines& pipelines)
    : gpu_(gpu), pipelines_(pipelines) {
  const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                     .queueFamilyIndex = gpu.queue_family};
  pool_ =
      create(*gpu.device, pool, vkCreateCommandPool, vkDestroyCommandPool, "recording commands");
  const VkCommandBufferAllocateInfo one{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                        .commandPool = *pool_,
                                        .commandBufferCount = 1};
  check(vkAllocateCommandBuffers(*gpu.device, &one, &commands_), "recording commands");
  const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                       .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  check(vkBeginCommandBuffer(commands_, &begin), "recording commands");
}

std::shared_ptr<const Image> CommandRecorder::new_image(const Texture& texture,
                                                        VkImageUsageFlags usage) {
  std::shared_ptr<const Image> image = keep(Image(gpu_, texture, usage));
  image->record_first_use(commands_);
  return image;
}

void CommandRecorder::upload(const Image& image) {
  image.record_upload(commands_, *keep(Buffer(gpu_, image.size(), image.texture().texels)));
}

std::shared_ptr<const Buffer> CommandRecorder::download(const Image& image,
                                                        std::optional<Area> only) {
  const Texture shape = image.texture(only);
  std::shared_ptr<const Buffer> buffer = keep(Buffer(gpu_, level_offset(shape, shape.levels)));
  barrier();
  image.record_download(commands_, *buffer, only);
  return buffer;
}

void CommandRecorder::dispatch(const Dispatch& dispatch, const Resources& resources) {
  barrier();
  bind(pipelines_.get(dispatch), dispatch.bindings, dispatch.immediates, resources);
  vkCmdDispatch(commands_, dispatch.workgroups[0], dispatch.workgroups[1], dispatch.workgroups[2]);
}

void CommandRecorder::draw(const Draw& draw, const Resources& resources,
                           const Attachments& attachments) {
  barrier();
  bind(pipelines_.get(draw, attachments.shape.samples), draw.bindings, draw.immediates, resources);
  occlusion_ = new_query(VK_QUERY_TYPE_OCCLUSION, 0);
  if (gpu_.has("pipelineStatisticsQuery")) {
    counters_ = new_query(VK_QUERY_TYPE_PIPELINE_STATISTICS,
                          VK_QUERY_PIPELINE_STATISTIC_INPUT_ASSEMBLY_PRIMITIVES_BIT |
                              VK_QUERY_PIPELINE_STATISTIC_CLIPPING_PRIMITIVES_BIT |
                              VK_QUERY_PIPELINE_STATISTIC_FRAGMENT_SHADER_INVOCATIONS_BIT);
  }
  begin_rendering(draw, attachments);
  vkCmdBeginQuery(commands_, occlusion_, 0,
                  gpu_.has("occlusionQueryPrecise") ? VK_QUERY_CONTROL_PRECISE_BIT : 0);
  if (counters_ != VK_NULL_HANDLE) {
    vkCmdBeginQuery(commands_, counters_, 0, 0);
  }
  draw_vertices(draw, resources);
  if (counters_ != VK_NULL_HANDLE) {
    vkCmdEndQuery(commands_, counters_, 0);
  }
  vkCmdEndQuery(commands_, occlusion_, 0);
  vkCmdEndRendering(commands_);
}

void CommandRecorder::submit() {
  barrier();
  check(vkEndCommandBuffer(commands_), "recording commands");
  const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                          .commandBufferCount = 1,
                          .pCommandBuffers = &commands_};
  check(vkQueueSubmit(gpu_.queue, 1, &info, VK_NULL_HANDLE), "running the shader");
  check(vkQueueWaitIdle(gpu_.queue), "running the shader");
}

DrawStatistics CommandRecorder::statistics() const {
  const uint64_t passed = read_query<1>(gpu_, occlusion_)[0];
  if (counters_ == VK_NULL_HANDLE) {
    return {.samples_passed = passed};
  }
  const auto [primitives, unclipped, fragments] = read_query<3>(gpu_, counters_);
  return {primitives, unclipped, fragments, passed};
}

void CommandRecorder::barrier() {
  const VkMemoryBarrier all{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                            .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                            .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT |
                                             VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &all,
                       0, nullptr, 0, nullptr);
}

void CommandRecorder::bind(const std::shared_ptr<const Pipeline>& pipeline,
                           std::span<const JobBinding> bindings, std::vector<uint8_t> immediates,
                           const Resources& resources) {
  kept_.push_back(pipeline);
  vkCmdBindPipeline(commands_, pipeline->bind_point, *pipeline->pipeline);
  immediates.resize(gpu_.info.immediate_bytes);
  vkCmdPushConstants(commands_, *pipeline->layout, pipeline->stages, 0, count_of(immediates),
                     immediates.data());
  if (pipeline->set_layouts.empty()) {
    return;
  }
  const std::vector<VkDescriptorSet> sets = allocate_sets(*pipeline, count_of(bindings));
  for (const JobBinding& binding : bindings) {
    if (pipeline->stages_declaring(binding.point) == 0) {
      continue;
    }
    VkSampler sampler = VK_NULL_HANDLE;
    if (binding.kind == BindingKind::sampler) {
      sampler =
          **keep(create_sampler(gpu_, sampler_for(gpu_, *pipeline, binding, bindings, resources)));
    }
    write_descriptor(sets[binding.point.group], binding, sampler, resources);
  }
  vkCmdBindDescriptorSets(commands_, pipeline->bind_point, *pipeline->layout, 0, count_of(sets),
                          sets.data(), 0, nullptr);
}

std::vector<VkDescriptorSet> CommandRecorder::allocate_sets(const Pipeline& pipeline,
                                                            uint32_t descriptors) {
  const auto sizes =
      std::to_array<VkDescriptorPoolSize>({{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, descriptors},
                                           {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, descriptors},
                                           {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, descriptors},
                                           {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, descriptors},
                                           {VK_DESCRIPTOR_TYPE_SAMPLER, descriptors}});
  std::vector<VkDescriptorSetLayout> layouts(pipeline.set_layouts.size());
  std::ranges::transform(pipeline.set_layouts, layouts.begin(),
                         [](const auto& layout) { return *layout; });
  const VkDescriptorPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                        .maxSets = count_of(layouts),
                                        .poolSizeCount = count_of(sizes),
                                        .pPoolSizes = sizes.data()};
  const VkDescriptorSetAllocateInfo info{
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
      .descriptorPool = **keep(create(*gpu_.device, pool, vkCreateDescriptorPool,
                                      vkDestroyDescriptorPool, "binding resources")),
      .descriptorSetCount = count_of(layouts),
      .pSetLayouts = layouts.data()};
  std::vector<VkDescriptorSet> sets(layouts.size());
  check(vkAllocateDescriptorSets(*gpu_.device, &info, sets.data()), "binding resources");
  return sets;
}

void CommandRecorder::write_descriptor(VkDescriptorSet set, const JobBinding& binding,
                                       VkSampler sampler, const Resources& resources) {
  VkDescriptorBufferInfo buffer{};
  VkDescriptorImageInfo image{.sampler = sampler, .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
  if (is_buffer(binding.kind)) {
    buffer = {resources.buffers[binding.resource].handle(), 0,
              resources.buffers[binding.resource].size()};
  } else if (is_texture(binding.kind)) {
    image.imageView = resources.images[binding.resource]->view();
  }
  const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                   .dstSet = set,
                                   .dstBinding = binding.point.binding,
                                   .descriptorCount = 1,
                                   .descriptorType = descriptor_type(binding.kind),
                                   .pImageInfo = &image,
                                   .pBufferInfo = &buffer};
  vkUpdateDescriptorSets(*gpu_.device, 1, &write, 0, nullptr);
}

void CommandRecorder::begin_rendering(const Draw& draw, const Attachments& attachments) {
  std::vector<VkRenderingAttachmentInfo> colors;
  for (const ColorTarget* target : targets_by_location(draw)) {
    colors.push_back(
        target != nullptr
            ? attachment_info(attachments.colors[target - draw.colors.data()], clear_value(*target))
            : attachment_info({}, {}));
  }
  const VkRenderingAttachmentInfo depth = attachment_info(
      attachments.depth, {.depthStencil = {draw.depth ? *draw.depth->clear : 1, 0}});
  const Area area =
      draw.scissor.value_or(Area{0, 0, attachments.shape.width, attachments.shape.height});
  const VkRenderingInfo info{
      .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
      .renderArea = {{static_cast<int32_t>(area.x), static_cast<int32_t>(area.y)},
                     {area.width, area.height}},
      .layerCount = 1,
      .colorAttachmentCount = count_of(colors),
      .pColorAttachments = colors.data(),
      .pDepthAttachment = draw.depth ? &depth : nullptr};
  vkCmdBeginRendering(commands_, &info);
  const VkViewport viewport = flipped_viewport(draw, attachments.shape);
  vkCmdSetViewport(commands_, 0, 1, &viewport);
  vkCmdSetScissor(commands_, 0, 1, &info.renderArea);
}

void CommandRecorder::draw_vertices(const Draw& draw, const Resources& resources) {
  for (uint32_t slot = 0; slot < draw.vertex_buffers.size(); ++slot) {
    VkBuffer buffer = resources.buffers[draw.vertex_buffers[slot].buffer].handle();
    vkCmdBindVertexBuffers(commands_, slot, 1, &buffer, &draw.vertex_buffers[slot].offset);
  }
  if (const auto& indices = draw.indices) {
    vkCmdBindIndexBuffer(commands_, resources.buffers[indices->buffer].handle(), indices->offset,
                         VK_INDEX_TYPE_UINT32);
    vkCmdDrawIndexed(commands_, draw.vertex_count, draw.instance_count, draw.first_vertex,
                     indices->base_vertex, draw.first_instance);
  } else {
    vkCmdDraw(commands_, draw.vertex_count, draw.instance_count, draw.first_vertex,
              draw.first_instance);
  }
}

VkQueryPool CommandRecorder::new_query(VkQueryType type, VkQueryPipelineStatisticFlags counters) {
  const VkQueryPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                   .queryType = type,
                                   .queryCount = 1,
                                   .pipelineStatistics = counters};
  VkQueryPool pool = **keep(
      create(*gpu_.device, info, vkCreateQueryPool, vkDestroyQueryPool, "counting fragments"));
  vkCmdResetQueryPool(commands_, pool, 0, 1);
  return pool;
}

}  // namespace shadestep::vulkan
