// The features and limits that matter to WGSL, by their Vulkan names.

#pragma once

#include "renderer/device/handle.h"
#include "renderer/job/device_info.h"

namespace shadestep::vulkan {

// A chain of Vulkan's feature structs. They point at one another, so it cannot move.
struct Features {
  explicit Features(VkPhysicalDevice device);
  Features(const Features&) = delete;
  Features& operator=(const Features&) = delete;

  // Only in the chain if the device has its extension.
  VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR executables{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR};
  VkPhysicalDeviceVulkan13Features v13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  VkPhysicalDeviceVulkan12Features v12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  VkPhysicalDeviceVulkan11Features v11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES};
  VkPhysicalDeviceFeatures2 head{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
};

// With no device, it is one of the instance's.
bool has_extension(VkPhysicalDevice device, std::string_view name);
DeviceInfo describe_device(VkPhysicalDevice device, uint32_t index);
// Switches on all that the device has.
void enable_features(const DeviceInfo& device, Features& features);

}  // namespace shadestep::vulkan
