// One command buffer, and the things that must live until it has run.

#pragma once

#include <memory>
#include <span>
#include <vector>

#include "renderer/device/pipelines.h"
#include "renderer/device/resources.h"

namespace shadestep::vulkan {

// What a job's bindings refer to.
struct Resources {
  std::vector<Buffer> buffers;
  std::vector<std::shared_ptr<const Image>> images;
  std::span<const Sampler> samplers;
};

struct Target {
  std::shared_ptr<const Image> drawn;
  std::shared_ptr<const Image> resolved;  // Where its samples are to be merged, if anywhere.
};

struct Attachments {
  std::vector<Target> colors;  // One for each of the draw's.
  Target depth;
  Texture shape;
};

// Each command sees what those before it wrote.
class CommandRecorder {
 public:
  CommandRecorder(const Gpu& gpu, Pipelines& pipelines);

  std::shared_ptr<const Image> new_image(const Texture& texture, VkImageUsageFlags usage);
  void upload(const Image& image);
  // The buffer holds the texels after `submit`.
  std::shared_ptr<const Buffer> download(const Image& image, std::optional<Area> only);
  void dispatch(const Dispatch& dispatch, const Resources& resources);
  void draw(const Draw& draw, const Resources& resources, const Attachments& attachments);

  // Runs the commands and waits for them, however long they take.
  void submit();
  // Of the last draw.
  DrawStatistics statistics() const;

 private:
  template <typename T>
  std::shared_ptr<const T> keep(T&& object) {
    auto shared = std::make_shared<const T>(std::forward<T>(object));
    kept_.push_back(shared);
    return shared;
  }

  void barrier();
  void bind(const std::shared_ptr<const Pipeline>& pipeline, std::span<const JobBinding> bindings,
            std::vector<uint8_t> immediates, const Resources& resources);
  std::vector<VkDescriptorSet> allocate_sets(const Pipeline& pipeline, uint32_t descriptors);
  void write_descriptor(VkDescriptorSet set, const JobBinding& binding, VkSampler sampler,
                        const Resources& resources);
  void begin_rendering(const Draw& draw, const Attachments& attachments);
  void draw_vertices(const Draw& draw, const Resources& resources);
  VkQueryPool new_query(VkQueryType type, VkQueryPipelineStatisticFlags counters);

  const Gpu& gpu_;
  Pipelines& pipelines_;
  std::vector<std::shared_ptr<const void>> kept_;
  Owned<VkCommandPool> pool_;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
  VkQueryPool occlusion_ = VK_NULL_HANDLE;
  VkQueryPool counters_ = VK_NULL_HANDLE;
};

}  // namespace shadestep::vulkan
