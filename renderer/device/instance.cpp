#include "renderer/device/instance.h"

#include <fmt/core.h>

#include "compiler/system/process.h"

namespace shadestep::vulkan {
namespace {

[[noreturn]] void throw_no_device(std::string_view cause) {
  for (const char* variable : {"VK_DRIVER_FILES", "VK_ICD_FILENAMES"}) {
    if (const auto value = system::environment_variable(variable)) {
      throw Error(FailureKind::device, fmt::format("no Vulkan device: {}, and {} is set to '{}'",
                                                   cause, variable, *value));
    }
  }
  throw Error(FailureKind::device,
              fmt::format("no Vulkan device: {}. Install your GPU's driver, or mesa-vulkan-drivers "
                          "for one that needs no GPU",
                          cause));
}

Owned<VkInstance> create_instance() {
  if (volkInitialize() != VK_SUCCESS) {
    throw_no_device("the Vulkan loader, libvulkan.so.1, is missing");
  }
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .pApplicationName = "Shadestep",
                                      .apiVersion = VK_API_VERSION_1_3};
  const char* debug_utils = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;  // The loader itself has it.
  const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                  .pApplicationInfo = &application,
                                  .enabledExtensionCount = 1,
                                  .ppEnabledExtensionNames = &debug_utils};
  VkInstance instance = VK_NULL_HANDLE;
  const VkResult result = vkCreateInstance(&info, nullptr, &instance);
  if (result == VK_ERROR_INCOMPATIBLE_DRIVER) {
    throw_no_device("the loader found no driver");
  }
  check(result, "starting Vulkan");
  volkLoadInstance(instance);
  return {instance, [](VkInstance owned) { vkDestroyInstance(owned, nullptr); }};
}

}  // namespace

Instance::Instance() : instance_(create_instance()) {
  // Hints on performance are left out: they are about the user's shader, such as an unread output.
  const VkDebugUtilsMessengerCreateInfoEXT info{
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                         VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
      .pfnUserCallback = keep_message,
      .pUserData = this};
  messenger_ = create(*instance_, info, vkCreateDebugUtilsMessengerEXT,
                      vkDestroyDebugUtilsMessengerEXT, "starting Vulkan");

  uint32_t count = 0;
  if (vkEnumeratePhysicalDevices(*instance_, &count, nullptr) != VK_SUCCESS || count == 0) {
    throw_no_device("no installed driver found a device");
  }
  devices_.resize(count);
  check(vkEnumeratePhysicalDevices(*instance_, &count, devices_.data()), "listing devices");
}

void Instance::throw_messages() {
  const std::lock_guard lock(mutex_);
  if (!messages_.empty()) {
    throw Error(FailureKind::device,
                "the Vulkan validation layer objects:" + std::exchange(messages_, {}));
  }
}

VkBool32 Instance::keep_message(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                VkDebugUtilsMessageTypeFlagsEXT /*types*/,
                                const VkDebugUtilsMessengerCallbackDataEXT* data, void* instance) {
  auto& self = *static_cast<Instance*>(instance);
  const std::lock_guard lock(self.mutex_);
  self.messages_ += fmt::format("\n{}", data->pMessage);
  return VK_TRUE;  // The faulty call does not reach the driver.
}

}  // namespace shadestep::vulkan
