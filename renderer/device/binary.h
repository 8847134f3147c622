// What a stage's SPIR-V asks of the device and of the job. It may come from any compiler.

#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "renderer/device/handle.h"
#include "renderer/job/job.h"

namespace shadestep::vulkan {

// The kinds here are float_, uint and sint.
struct ImageType {
  TextureDimension dimension = TextureDimension::d2;
  ChannelKind kind = ChannelKind::float_;
  bool multisampled = false;
  std::optional<TextureFormat> storage_format;
};

struct StageBinary {
  Stage stage = Stage::compute;
  Blob spirv;
  std::string entry;
  std::vector<std::string> features;  // As DeviceInfo names them.
  std::set<BindingPoint> declared;
  std::map<BindingPoint, VkDescriptorType> used;
  std::map<BindingPoint, ImageType> images;                         // Those that are used.
  std::vector<std::pair<BindingPoint, BindingPoint>> sampled_with;  // A texture and its sampler.
  uint64_t immediate_bytes = 0;
  std::map<uint32_t, ChannelKind> inputs;  // By location.
  std::map<uint32_t, ChannelKind> outputs;
  std::array<uint32_t, 3> workgroup_size{1, 1, 1};
  bool uses_subgroups = false;
};

// Only the driver's process calls this, where SPIRV-Cross has a deep stack and can be stopped.
StageBinary read_binary(const StageCode& code, Stage stage);

}  // namespace shadestep::vulkan
