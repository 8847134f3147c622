// The Vulkan instance, what the validation layer says about our use of it, and its devices.

#pragma once

#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "renderer/device/handle.h"
#include "renderer/job/device_info.h"

namespace shadestep::vulkan {

// It loads volk's function pointers, so a process has one.
class Instance {
 public:
  // Throws, with the cause, where there is no device.
  Instance();

  const std::vector<VkPhysicalDevice>& devices() const { return devices_; }
  // Throws the validation layer's messages since the last call, if there were any.
  void throw_messages();

 private:
  static VkBool32 VKAPI_CALL keep_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                          VkDebugUtilsMessageTypeFlagsEXT types,
                                          const VkDebugUtilsMessengerCallbackDataEXT* data,
                                          void* instance);

  std::mutex mutex_;
  std::string messages_;
  Owned<VkInstance> instance_;
  Owned<VkDebugUtilsMessengerEXT> messenger_;
  std::vector<VkPhysicalDevice> devices_;
};

// An open device: what everything that is made on it needs to know.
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
