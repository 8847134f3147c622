// Runs jobs on a Vulkan device in this process. Only the runner's child does that, since a driver
// may crash or hang.

#pragma once

#include <unordered_map>

#include "renderer/device/job_resources.h"
#include "renderer/device/orders.h"
#include "renderer/device/pacer.h"

namespace shadestep::vulkan {

class Device {
 public:
  Device(VkPhysicalDevice physical, DeviceInfo info) : gpu_(physical, std::move(info)) {}

  // The job is sound, and the result has no Held. Throws an Error.
  ResidentResult run(const Job& job, const Orders& orders);
  const Gpu& gpu() const { return gpu_; }
  // What was made of a blob stays on the device until this says that no job will have it again.
  void forget(const Blob& blob) {
    uploads_.erase(blob.data());
    allowances_.erase(blob.data());
    recorder_.pipelines().forget(blob);
  }
  void release(uint64_t held) { held_.erase(held); }
  BuildCosts take_build_costs() { return recorder_.pipelines().take_costs(); }
  uint32_t submissions() const { return recorder_.submissions(); }  // Of the latest job.

 private:
  ResidentResult try_to_run(const Job& job, const Orders& orders);

  Gpu gpu_;
  CommandRecorder recorder_{gpu_};
  Uploads uploads_;
  Allowances allowances_;
  std::unordered_map<uint64_t, Stored> held_;
};

}  // namespace shadestep::vulkan
