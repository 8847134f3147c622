// Times calls by the device's own timestamps. A call may take several submissions, and the time
// between those is not the call's.

#pragma once

#include <optional>
#include <vector>

#include "renderer/device/gpu.h"

namespace shadestep::vulkan {

class Stopwatch {
 public:
  explicit Stopwatch(const Gpu& gpu) : gpu_(gpu) {}

  // For a new job.
  void reset();
  // Refuses a device that has no timestamps.
  void start(VkCommandBuffer commands, uint32_t call);
  // Gives the call that it was timing, if any.
  std::optional<uint32_t> stop(VkCommandBuffer commands);
  // Once the commands have run.
  void collect();
  // One for each call, up to the last that was timed.
  const std::vector<double>& milliseconds() const { return milliseconds_; }

 private:
  const Gpu& gpu_;
  std::vector<Owned<VkQueryPool>> pools_;
  std::vector<uint32_t> laps_;  // The call of each pair of queries in this submission.
  bool running_ = false;
  std::vector<double> milliseconds_;
};

}  // namespace shadestep::vulkan
