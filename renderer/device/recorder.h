// One command buffer, which serves job after job, and the things that must live until it has run.

#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "renderer/device/descriptors.h"
#include "renderer/device/pipeline_cache.h"
#include "renderer/device/pool.h"
#include "renderer/device/queries.h"
#include "renderer/device/stopwatch.h"

namespace shadestep::vulkan {

// Each command sees what those before it wrote.
class CommandRecorder {
 public:
  explicit CommandRecorder(const Gpu& gpu);

  const Gpu& gpu() const { return gpu_; }
  Queries& queries() { return queries_; }
  Stopwatch& stopwatch() { return stopwatch_; }
  PipelineCache& pipelines() { return pipelines_; }

  // Drops whatever was recorded before.
  void begin();
  // To record one command in, which waits for all before it.
  VkCommandBuffer next();
  // Runs the commands and waits for them, however long they take. More can then be recorded.
  void submit();
  // Both since the last call of `forget_costs`.
  double milliseconds() const { return milliseconds_; }
  uint32_t submissions() const { return submissions_; }
  void forget_costs() { milliseconds_ = submissions_ = 0; }

  // These hold anything at first. They live at least until the commands have run.
  SharedBuffer new_buffer(uint64_t size, Memory memory = Memory::device);
  SharedImage new_image(const Texture& shape);
  // One of our own shaders, whose entry point is `main`.
  StageCode own_code(const std::string& wgsl);

  // These take direct calls, as Vulkan can run them: see shading.h.
  void dispatch(const Dispatch& dispatch, const Resources& resources,
                const std::array<uint32_t, 3>& first_workgroup = {});
  void draw(const Draw& draw, const Resources& resources, std::optional<uint32_t> query = {});

 private:
  void begin_commands();
  void bind(const std::shared_ptr<const Pipeline>& pipeline, std::span<const JobBinding> bindings,
            std::vector<uint8_t> immediates, const Resources& resources);

  const Gpu& gpu_;
  ResourcePool pool_{gpu_};
  PipelineCache pipelines_{gpu_};
  Descriptors descriptors_{gpu_};
  Queries queries_{gpu_};
  Stopwatch stopwatch_{gpu_};
  std::map<std::string, StageCode> own_code_;
  std::vector<std::shared_ptr<const void>> kept_;
  Owned<VkCommandPool> command_pool_;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
  double milliseconds_ = 0;
  uint32_t submissions_ = 0;
};

}  // namespace shadestep::vulkan
