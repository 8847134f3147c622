// What a stage's SPIR-V asks of the device and of the job. It may come from any compiler.

#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "renderer/device/handle.h"
#include "renderer/job/job.h"

namespace shadestep::vulkan {

struct StageBinary {
  Stage stage = Stage::compute;
  Blob spirv;
  std::string entry;
  std::vector<std::string> features;  // As DeviceInfo names them.
  std::set<BindingPoint> declared;
  std::map<BindingPoint, VkDescriptorType> used;
  std::vector<std::pair<BindingPoint, BindingPoint>> sampled_with;  // A texture and its sampler.
  uint64_t immediate_bytes = 0;
  uint32_t input_locations = 0;  // One past the highest.
  uint32_t output_locations = 0;
  std::array<uint32_t, 3> workgroup_size{1, 1, 1};
};

// Only the driver's process calls this, where SPIRV-Cross has a deep stack and can be stopped.
StageBinary read_binary(const StageCode& code, Stage stage);

}  // namespace shadestep::vulkan
