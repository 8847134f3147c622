// Counts what becomes of each draw's primitives, in pools that serve job after job.

#pragma once

#include "renderer/device/gpu.h"
#include "renderer/job/job.h"

namespace shadestep::vulkan {

// `doing` is as for `check`.
Owned<VkQueryPool> create_query_pool(const Gpu& gpu, VkQueryType type, uint32_t size,
                                     std::string_view doing,
                                     VkQueryPipelineStatisticFlags counters = 0);

// A query's number is its call's.
class Queries {
 public:
  explicit Queries(const Gpu& gpu) : gpu_(gpu) {}

  // Comes before the job's first `begin`.
  void reset(VkCommandBuffer commands, uint32_t calls);
  void reset_one(VkCommandBuffer commands, uint32_t query) const { clear(commands, query, 1); }
  void begin(VkCommandBuffer commands, uint32_t query) const;
  void end(VkCommandBuffer commands, uint32_t query) const;
  // Once the commands have run.
  DrawStatistics read(uint32_t query) const;

 private:
  void clear(VkCommandBuffer commands, uint32_t first, uint32_t count) const;

  const Gpu& gpu_;
  uint32_t size_ = 0;
  Owned<VkQueryPool> occlusion_;
  Owned<VkQueryPool> counters_;  // None where the device does not count.
};

}  // namespace shadestep::vulkan
