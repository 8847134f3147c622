#include "renderer/device/queries.h"

#include <array>
#include <bit>

namespace shadestep::vulkan {
namespace {

constexpr std::string_view counting = "counting fragments";

template <size_t count>
std::array<uint64_t, count> read_query(const Gpu& gpu, VkQueryPool pool, uint32_t query) {
  std::array<uint64_t, count> values{};
  check(vkGetQueryPoolResults(*gpu.device, pool, query, 1, sizeof values, values.data(),
                              sizeof values, VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
        counting);
  return values;
}

}  // namespace

Owned<VkQueryPool> create_query_pool(const Gpu& gpu, VkQueryType type, uint32_t size,
                                     std::string_view doing,
                                     VkQueryPipelineStatisticFlags counters) {
  const VkQueryPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                   .queryType = type,
                                   .queryCount = size,
                                   .pipelineStatistics = counters};
  return create(*gpu.device, info, vkCreateQueryPool, vkDestroyQueryPool, doing);
}

void Queries::reset(VkCommandBuffer commands, uint32_t calls) {
  if (calls > size_) {
    size_ = std::bit_ceil(calls);
    occlusion_ = create_query_pool(gpu_, VK_QUERY_TYPE_OCCLUSION, size_, counting);
    if (gpu_.has("pipelineStatisticsQuery")) {
      counters_ =
          create_query_pool(gpu_, VK_QUERY_TYPE_PIPELINE_STATISTICS, size_, counting,
                            VK_QUERY_PIPELINE_STATISTIC_INPUT_ASSEMBLY_PRIMITIVES_BIT |
                                VK_QUERY_PIPELINE_STATISTIC_CLIPPING_PRIMITIVES_BIT |
                                VK_QUERY_PIPELINE_STATISTIC_FRAGMENT_SHADER_INVOCATIONS_BIT);
    }
  }
  clear(commands, 0, calls);
}

void Queries::clear(VkCommandBuffer commands, uint32_t first, uint32_t count) const {
  for (VkQueryPool pool : {*occlusion_, *counters_}) {
    if (pool != VK_NULL_HANDLE && count > 0) {
      vkCmdResetQueryPool(commands, pool, first, count);
    }
  }
}

void Queries::begin(VkCommandBuffer commands, uint32_t query) const {
  vkCmdBeginQuery(commands, *occlusion_, query,
                  gpu_.has("occlusionQueryPrecise") ? VK_QUERY_CONTROL_PRECISE_BIT : 0);
  if (*counters_ != VK_NULL_HANDLE) {
    vkCmdBeginQuery(commands, *counters_, query, 0);
  }
}

void Queries::end(VkCommandBuffer commands, uint32_t query) const {
  if (*counters_ != VK_NULL_HANDLE) {
    vkCmdEndQuery(commands, *counters_, query);
  }
  vkCmdEndQuery(commands, *occlusion_, query);
}

DrawStatistics Queries::read(uint32_t query) const {
  const uint64_t passed = read_query<1>(gpu_, *occlusion_, query)[0];
  if (*counters_ == VK_NULL_HANDLE) {
    return {.samples_passed = passed};
  }
  const auto [primitives, unclipped, fragments] = read_query<3>(gpu_, *counters_, query);
  return {primitives, unclipped, fragments, passed};
}

}  // namespace shadestep::vulkan
