#include "renderer/device/stopwatch.h"

#include <array>

#include "renderer/device/queries.h"

namespace shadestep::vulkan {
namespace {

constexpr uint32_t laps_in_a_pool = 256;

uint32_t first_query_of(size_t lap) { return 2 * static_cast<uint32_t>(lap % laps_in_a_pool); }

}  // namespace

void Stopwatch::reset() {
  laps_.clear();
  running_ = false;
  milliseconds_.clear();
}

void Stopwatch::start(VkCommandBuffer commands, uint32_t call) {
  if (gpu_.timestamp_bits == 0) {
    gpu_.refuse("timing a call needs timestamps");
  }
  const size_t lap = laps_.size();
  if (lap / laps_in_a_pool == pools_.size()) {
    pools_.push_back(
        create_query_pool(gpu_, VK_QUERY_TYPE_TIMESTAMP, 2 * laps_in_a_pool, "timing a call"));
  }
  VkQueryPool pool = *pools_[lap / laps_in_a_pool];
  vkCmdResetQueryPool(commands, pool, first_query_of(lap), 2);
  vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool, first_query_of(lap));
  laps_.push_back(call);
  running_ = true;
}

std::optional<uint32_t> Stopwatch::stop(VkCommandBuffer commands) {
  if (!std::exchange(running_, false)) {
    return std::nullopt;
  }
  const size_t lap = laps_.size() - 1;
  vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, *pools_[lap / laps_in_a_pool],
                      first_query_of(lap) + 1);
  return laps_.back();
}

void Stopwatch::collect() {
  for (size_t lap = 0; lap < laps_.size(); ++lap) {
    std::array<uint64_t, 2> ticks{};
    check(vkGetQueryPoolResults(*gpu_.device, *pools_[lap / laps_in_a_pool], first_query_of(lap), 2,
                                sizeof ticks, ticks.data(), sizeof ticks[0],
                                VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
          "timing a call");
    // The counter wraps at its number of bits.
    const uint64_t passed = (ticks[1] - ticks[0]) & (UINT64_MAX >> (64 - gpu_.timestamp_bits));
    milliseconds_.resize(std::max<size_t>(milliseconds_.size(), laps_[lap] + 1));
    milliseconds_[laps_[lap]] += static_cast<double>(passed) * gpu_.tick_nanoseconds / 1e6;
  }
  laps_.clear();
}

}  // namespace shadestep::vulkan
