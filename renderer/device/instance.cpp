#include "renderer/device/instance.h"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "compiler/system/process.h"
#include "renderer/device/features.h"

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
  // Both are the loader's own. Without the second it hides drivers that are not fully conformant,
  // such as MoltenVK.
  constexpr std::array extensions{VK_EXT_DEBUG_UTILS_EXTENSION_NAME,
                                  VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME};
  const bool portable = has_extension(VK_NULL_HANDLE, extensions[1]);
  const VkInstanceCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
      .flags = portable ? VkFlags{VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR} : 0,
      .pApplicationInfo = &application,
      .enabledExtensionCount = portable ? 2U : 1U,
      .ppEnabledExtensionNames = extensions.data()};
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

VkBool32 Instance::keep_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                VkDebugUtilsMessageTypeFlagsEXT /*types*/,
                                const VkDebugUtilsMessengerCallbackDataEXT* data, void* instance) {
  // WebGPU allows an output that has no target. One of the wrong kind is refused before this.
  const std::string_view id = data->pMessageIdName != nullptr ? data->pMessageIdName : "";
  if (severity == VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT &&
      (id.find("OutputNotConsumed") != std::string_view::npos ||
       id.ends_with("InterfaceTypeMismatch"))) {
    return VK_FALSE;
  }
  auto& self = *static_cast<Instance*>(instance);
  const std::lock_guard lock(self.mutex_);
  self.messages_ += fmt::format("\n{}", data->pMessage);
  return VK_TRUE;  // The faulty call does not reach the driver.
}

}  // namespace shadestep::vulkan
