// A Vulkan layer that reports the device lost when it presents, if $XDG_CONFIG_HOME has a file
// `lose-always`, or a file `lose-once`, which it removes. It serves one device at a time.

#define VK_NO_PROTOTYPES
#include <vulkan/vk_layer.h>

#include <cstdlib>
#include <filesystem>
#include <string_view>

namespace {

struct NextLayer {
  VkInstance instance = VK_NULL_HANDLE;
  PFN_vkGetInstanceProcAddr instance_function = nullptr;
  PFN_vkGetDeviceProcAddr device_function = nullptr;
  PFN_vkQueuePresentKHR present = nullptr;
};

NextLayer& next() {
  static NextLayer layer;
  return layer;
}

// The loader's list of the layers below, from which each layer takes the first.
template <typename Info>
auto take_link(const void* chain, VkStructureType type) {
  const auto as_info = [](const void* next) { return static_cast<Info*>(const_cast<void*>(next)); };
  auto* info = as_info(chain);
  while (info->sType != type || info->function != VK_LAYER_LINK_INFO) {
    info = as_info(info->pNext);
  }
  auto* link = info->u.pLayerInfo;
  info->u.pLayerInfo = link->pNext;
  return link;
}

VkResult create_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                         VkInstance* instance) {
  next().instance_function = take_link<VkLayerInstanceCreateInfo>(
                                 info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
                                 ->pfnNextGetInstanceProcAddr;
  const VkResult result = reinterpret_cast<PFN_vkCreateInstance>(
      next().instance_function(VK_NULL_HANDLE, "vkCreateInstance"))(info, allocator, instance);
  next().instance = *instance;
  return result;
}

VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo* info,
                       const VkAllocationCallbacks* allocator, VkDevice* device) {
  next().device_function =
      take_link<VkLayerDeviceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO)
          ->pfnNextGetDeviceProcAddr;
  return reinterpret_cast<PFN_vkCreateDevice>(next().instance_function(
      next().instance, "vkCreateDevice"))(physical, info, allocator, device);
}

VkResult present(VkQueue queue, const VkPresentInfoKHR* info) {
  const char* variable = std::getenv("XDG_CONFIG_HOME");
  const std::filesystem::path folder = variable != nullptr ? variable : "";
  return exists(folder / "lose-always") || remove(folder / "lose-once")
             ? VK_ERROR_DEVICE_LOST
             : next().present(queue, info);
}

}  // namespace

extern "C" PFN_vkVoidFunction device_function(VkDevice device, const char* name) {
  const std::string_view wanted = name;
  if (wanted == "vkGetDeviceProcAddr") {
    return reinterpret_cast<PFN_vkVoidFunction>(device_function);
  }
  const PFN_vkVoidFunction below = next().device_function(device, name);
  if (wanted != "vkQueuePresentKHR" || below == nullptr) {
    return below;
  }
  next().present = reinterpret_cast<PFN_vkQueuePresentKHR>(below);
  return reinterpret_cast<PFN_vkVoidFunction>(present);
}

extern "C" PFN_vkVoidFunction instance_function(VkInstance instance, const char* name) {
  const std::string_view wanted = name;
  if (wanted == "vkGetInstanceProcAddr") {
    return reinterpret_cast<PFN_vkVoidFunction>(instance_function);
  }
  if (wanted == "vkCreateInstance") {
    return reinterpret_cast<PFN_vkVoidFunction>(create_instance);
  }
  if (wanted == "vkCreateDevice") {
    return reinterpret_cast<PFN_vkVoidFunction>(create_device);
  }
  return next().instance_function(instance, name);
}
