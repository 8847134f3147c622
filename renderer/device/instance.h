// The Vulkan instance, what the validation layer says about our use of it, and its devices.

#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "renderer/device/handle.h"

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

}  // namespace shadestep::vulkan
