// Gives a pipeline its resources, from pools and samplers that serve job after job.

#pragma once

#include <span>
#include <utility>
#include <vector>

#include "renderer/device/pipeline.h"

namespace shadestep::vulkan {

class Descriptors {
 public:
  explicit Descriptors(const Gpu& gpu) : gpu_(gpu) {}

  // No recorded command may still need what was bound.
  void reset();
  void bind(VkCommandBuffer commands, const Pipeline& pipeline,
            std::span<const JobBinding> bindings, const Resources& resources);

 private:
  struct Pool {
    Owned<VkDescriptorPool> handle;
    uint32_t size = 0;  // In sets, and in descriptors of each type.
    uint32_t taken = 0;
  };

  VkDescriptorPool pool_with_room(uint32_t amount);
  std::vector<VkDescriptorSet> allocate_sets(const Pipeline& pipeline, uint32_t descriptors);
  VkSampler sampler(const Sampler& state);

  const Gpu& gpu_;
  std::vector<Pool> pools_;
  std::vector<std::pair<Sampler, Owned<VkSampler>>> samplers_;
};

}  // namespace shadestep::vulkan
