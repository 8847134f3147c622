#include "renderer/device/gpu.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "renderer/device/features.h"

namespace shadestep::vulkan {
namespace {

void choose_queue_family(Gpu& gpu) {
  uint32_t count = 0;
  vkGetPhysicalDeviceQueueFamilyProperties(gpu.physical, &count, nullptr);
  std::vector<VkQueueFamilyProperties> families(count);
  vkGetPhysicalDeviceQueueFamilyProperties(gpu.physical, &count, families.data());
  constexpr VkQueueFlags both = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
  for (uint32_t family = 0; family < count; ++family) {
    if ((families[family].queueFlags & both) == both) {
      gpu.queue_family = family;
      gpu.timestamp_bits = families[family].timestampValidBits;
      return;
    }
  }
  gpu.refuse("Shadestep needs a queue that both draws and computes");
}

}  // namespace

Gpu::Gpu(VkPhysicalDevice physical_device, DeviceInfo description)
    : physical(physical_device), info(std::move(description)) {
  choose_queue_family(*this);
  VkPhysicalDeviceProperties properties{};
  vkGetPhysicalDeviceProperties(physical, &properties);
  tick_nanoseconds = properties.limits.timestampPeriod;
  vkGetPhysicalDeviceMemoryProperties(physical, &memory);
  Features features(physical);
  enable_features(info, features);
  const float priority = 1;
  const VkDeviceQueueCreateInfo one_queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                          .queueFamilyIndex = queue_family,
                                          .queueCount = 1,
                                          .pQueuePriorities = &priority};
  // A device that is a subset must be told that we know.
  std::vector<const char*> extensions{"VK_KHR_portability_subset",
                                      VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME};
  std::erase_if(extensions, [&](const char* name) { return !has_extension(physical, name); });
  const VkDeviceCreateInfo create_info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                       .pNext = &features.head,
                                       .queueCreateInfoCount = 1,
                                       .pQueueCreateInfos = &one_queue,
                                       .enabledExtensionCount = count_of(extensions),
                                       .ppEnabledExtensionNames = extensions.data()};
  VkDevice handle = VK_NULL_HANDLE;
  check(vkCreateDevice(physical, &create_info, nullptr, &handle), "opening");
  device = {handle, [](VkDevice owned) { vkDestroyDevice(owned, nullptr); }};
  vkGetDeviceQueue(handle, queue_family, 0, &queue);
}

VkFormatProperties Gpu::properties_of(VkFormat format) const {
  VkFormatProperties properties{};
  vkGetPhysicalDeviceFormatProperties(physical, format, &properties);
  return properties;
}

void Gpu::require(const std::string& feature, std::string_view what) const {
  if (!has(feature)) {
    refuse(fmt::format("{} needs the feature {}", what, feature));
  }
}

void Gpu::require_within(const std::string& limit, uint64_t amount, std::string_view what) const {
  if (const uint64_t most = info.limits.at(limit); amount > most) {
    throw Error(FailureKind::unsupported,
                fmt::format("{} needs a {} of {}, and the device '{}' has {}", what, limit, amount,
                            info.name, most));
  }
}

void Gpu::refuse(std::string_view need) const {
  throw Error(FailureKind::unsupported,
              fmt::format("{}, which the device '{}' lacks", need, info.name));
}

}  // namespace shadestep::vulkan
