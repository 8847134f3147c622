#include "renderer/device/recorder.h"

#include <chrono>

#include "compiler/check/check.h"
#include "compiler/spirv/writer.h"
#include "renderer/device/interface.h"
#include "renderer/device/rendering.h"

namespace shadestep::vulkan {

CommandRecorder::CommandRecorder(const Gpu& gpu) : gpu_(gpu) {
  const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                     .queueFamilyIndex = gpu.queue_family};
  command_pool_ =
      create(*gpu.device, pool, vkCreateCommandPool, vkDestroyCommandPool, "recording commands");
  const VkCommandBufferAllocateInfo one{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                        .commandPool = *command_pool_,
                                        .commandBufferCount = 1};
  check(vkAllocateCommandBuffers(*gpu.device, &one, &commands_), "recording commands");
}

void CommandRecorder::begin() {
  begin_commands();
  stopwatch_.reset();
  pool_.age();
}

void CommandRecorder::begin_commands() {
  check(vkResetCommandPool(*gpu_.device, *command_pool_, 0), "recording commands");
  descriptors_.reset();
  kept_.clear();
  const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                       .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  check(vkBeginCommandBuffer(commands_, &begin), "recording commands");
}

VkCommandBuffer CommandRecorder::next() {
  const VkMemoryBarrier all{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                            .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                            .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT |
                                             VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &all,
                       0, nullptr, 0, nullptr);
  return commands_;
}

void CommandRecorder::submit() {
  const std::optional<uint32_t> timed = stopwatch_.stop(next());
  check(vkEndCommandBuffer(commands_), "recording commands");
  const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                          .commandBufferCount = 1,
                          .pCommandBuffers = &commands_};
  const auto start = std::chrono::steady_clock::now();
  check(vkQueueSubmit(gpu_.queue, 1, &info, VK_NULL_HANDLE), "running the shader");
  check(vkQueueWaitIdle(gpu_.queue), "running the shader");
  milliseconds_ +=
      std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  ++submissions_;
  stopwatch_.collect();
  begin_commands();
  if (timed) {
    stopwatch_.start(commands_, *timed);
  }
}

SharedBuffer CommandRecorder::new_buffer(uint64_t size, Memory memory) {
  SharedBuffer buffer = pool_.buffer(size, memory);
  kept_.push_back(buffer);
  // A read out of bounds may see the rest of the allocation, and should see the same in every run.
  if (memory == Memory::device && (size == 0 || size % Buffer::granule != 0)) {
    vkCmdFillBuffer(next(), buffer->handle(), size / 4 * 4, VK_WHOLE_SIZE, 0);
  }
  return buffer;
}

SharedImage CommandRecorder::new_image(const Texture& shape) {
  SharedImage image = pool_.image(shape);
  kept_.push_back(image);
  const VkImageMemoryBarrier barrier{
      .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
      .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
      .newLayout = VK_IMAGE_LAYOUT_GENERAL,
      .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
      .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
      .image = image->handle(),
      .subresourceRange = image->range()};
  vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1, &barrier);
  return image;
}

StageCode CommandRecorder::own_code(const std::string& wgsl) {
  StageCode& code = own_code_[wgsl];
  if (code.spirv.empty()) {
    const Outcome<SpirvModule> module =
        write_spirv(shadestep::check(Source("device", wgsl)).program, {.entry = "main"});
    if (!module) {
      throw Error(FailureKind::internal, module.failure().message());
    }
    code.spirv = Blob::of(module->words);
  }
  return code;
}

void CommandRecorder::dispatch(const Dispatch& dispatch, const Resources& resources,
                               const std::array<uint32_t, 3>& first_workgroup) {
  next();
  bind(pipelines_.get(dispatch), dispatch.bindings, dispatch.immediates, resources);
  const auto [x, y, z] = first_workgroup;
  vkCmdDispatchBase(commands_, x, y, z, dispatch.workgroups[0], dispatch.workgroups[1],
                    dispatch.workgroups[2]);
}

void CommandRecorder::draw(const Draw& draw, const Resources& resources,
                           std::optional<uint32_t> query) {
  next();
  begin_rendering(commands_, draw, resources);
  if (query) {
    queries_.begin(commands_, *query);
  }
  if (can_rasterise(draw, resources)) {
    bind(pipelines_.get(draw, resources), draw.bindings, draw.immediates, resources);
    set_dynamic_state(commands_, draw, resources);
    draw_vertices(commands_, draw, resources);
  }
  if (query) {
    queries_.end(commands_, *query);
  }
  vkCmdEndRendering(commands_);
}

void CommandRecorder::bind(const std::shared_ptr<const Pipeline>& pipeline,
                           std::span<const JobBinding> bindings, std::vector<uint8_t> immediates,
                           const Resources& resources) {
  for (const StageBinary& binary : pipeline->binaries) {
    require_matching_textures(binary, bindings, resources);
  }
  kept_.push_back(pipeline);
  vkCmdBindPipeline(commands_, pipeline->bind_point, *pipeline->pipeline);
  immediates.resize(gpu_.info.immediate_bytes);
  vkCmdPushConstants(commands_, *pipeline->layout, pipeline->stages, 0, count_of(immediates),
                     immediates.data());
  descriptors_.bind(commands_, *pipeline, bindings, resources);
}

}  // namespace shadestep::vulkan
