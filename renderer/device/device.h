// Runs jobs on a Vulkan device in this process. Only the runner's child does that, since a driver
// may crash or hang.

#pragma once

#include <memory>
#include <vector>

#include "renderer/device/recorder.h"
#include "renderer/job/residence.h"

namespace shadestep::vulkan {

class Device {
 public:
  Device(VkPhysicalDevice physical, DeviceInfo info) : gpu_(physical, std::move(info)) {}

  // Throws an Error.
  ResidentResult run(const Job& job, const Residence& residence);
  BuildCosts take_build_costs() { return pipelines_.take_costs(); }

 private:
  std::shared_ptr<const Image> image_for(const Job& job, uint32_t index,
                                         CommandRecorder& recorder) const;

  Gpu gpu_;
  Pipelines pipelines_{gpu_};
  // The last job's. The next is likely to sample the same.
  std::vector<std::shared_ptr<const Image>> last_images_;
};

}  // namespace shadestep::vulkan
