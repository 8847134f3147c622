// An open device: what everything that is made on it needs to know.

#pragma once

#include <string>
#include <string_view>

#include "renderer/device/handle.h"
#include "renderer/job/device_info.h"

namespace shadestep::vulkan {

struct Gpu {
  Gpu(VkPhysicalDevice physical_device, DeviceInfo description);

  bool has(const std::string& feature) const { return info.features.at(feature); }
  VkFormatProperties properties_of(VkFormat format) const;
  VkFormatFeatureFlags features_of(VkFormat format) const {
    return properties_of(format).optimalTilingFeatures;
  }

  // These throw a refusal that names what is missing. `what` is the subject of its sentence.
  void require(const std::string& feature, std::string_view what) const;
  void require_within(const std::string& limit, uint64_t amount, std::string_view what) const;
  [[noreturn]] void refuse(std::string_view need) const;

  VkPhysicalDevice physical;
  DeviceInfo info;
  VkPhysicalDeviceMemoryProperties memory{};
  Owned<VkDevice> device;
  VkQueue queue = VK_NULL_HANDLE;
  uint32_t queue_family = 0;
  uint32_t timestamp_bits = 0;  // 0 if that queue has no timestamps.
  double tick_nanoseconds = 1;
};

}  // namespace shadestep::vulkan
