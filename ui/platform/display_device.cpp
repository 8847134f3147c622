#include "ui/platform/display_device.h"

#include <fmt/core.h>

#include "ui/platform/glfw.h"

namespace shadestep::ui {
namespace {

constexpr const char* no_device =
    "no Vulkan device can draw the window; install your GPU's Vulkan driver, or lavapipe "
    "(mesa-vulkan-drivers), which needs no GPU";

}  // namespace

void require(VkResult result, std::string_view action) {
  if (result < VK_SUCCESS) {
    throw DisplayError(fmt::format("the window's Vulkan device could not {} (VkResult {})", action,
                                   static_cast<int>(result)));
  }
}

Handles::~Handles() {
  while (!undo_.empty()) {
    undo_.back()();
    undo_.pop_back();
  }
}

DisplayDevice::DisplayDevice(GLFWwindow* window) {
  create_instance();
  require(glfwCreateWindowSurface(instance_, window, nullptr, &surface_), "create a surface");
  handles_.on_destruction([this] { vkDestroySurfaceKHR(instance_, surface_, nullptr); });
  create_device(choose_physical_device());
}

void DisplayDevice::create_instance() {
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .pApplicationName = "Shadestep",
                                      .apiVersion = VK_API_VERSION_1_1};
  VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                            .pApplicationInfo = &application};
  info.ppEnabledExtensionNames = glfwGetRequiredInstanceExtensions(&info.enabledExtensionCount);
  if (info.ppEnabledExtensionNames == nullptr || volkInitialize() != VK_SUCCESS ||
      vkCreateInstance(&info, nullptr, &instance_) != VK_SUCCESS) {
    throw DisplayError(no_device);
  }
  volkLoadInstance(instance_);
  handles_.on_destruction([this] { vkDestroyInstance(instance_, nullptr); });
}

// The loader lists the best device first. Returns the queue family.
uint32_t DisplayDevice::choose_physical_device() {
  for (VkPhysicalDevice candidate :
       list_of<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance_)) {
    const auto families =
        list_of<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, candidate);
    for (uint32_t family = 0; family < families.size(); ++family) {
      VkBool32 presents = VK_FALSE;
      vkGetPhysicalDeviceSurfaceSupportKHR(candidate, family, surface_, &presents);
      if (presents == VK_TRUE && (families[family].queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0) {
        physical_ = candidate;
        return family;
      }
    }
  }
  throw DisplayError(no_device);
}

void DisplayDevice::create_device(uint32_t family) {
  const float priority = 1;
  const char* const extension = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = family,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .enabledExtensionCount = 1,
                                .ppEnabledExtensionNames = &extension};
  require(vkCreateDevice(physical_, &info, nullptr, &device_), "start");
  handles_.on_destruction([this] { vkDestroyDevice(device_, nullptr); });
  vkGetDeviceQueue(device_, family, 0, &queue_);

  const VkCommandBufferAllocateInfo allocation{
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
      .commandPool = handles_.make(device_, vkCreateCommandPool, vkDestroyCommandPool,
                                   {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                    .queueFamilyIndex = family}),
      .commandBufferCount = 1};
  require(vkAllocateCommandBuffers(device_, &allocation, &commands_), "allocate commands");
}

VkDeviceMemory DisplayDevice::allocate(Handles& owner, VkMemoryRequirements needs,
                                       VkMemoryPropertyFlags properties) const {
  VkPhysicalDeviceMemoryProperties memory{};
  vkGetPhysicalDeviceMemoryProperties(physical_, &memory);
  for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
    if ((needs.memoryTypeBits >> type & 1U) != 0 &&
        (memory.memoryTypes[type].propertyFlags & properties) == properties) {
      return owner.make(device_, vkAllocateMemory, vkFreeMemory,
                        {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                         .allocationSize = needs.size,
                         .memoryTypeIndex = type});
    }
  }
  throw DisplayError("the window's Vulkan device has no suitable memory");
}

void DisplayDevice::make_buffer(MappedBuffer& result, size_t size, VkBufferUsageFlags usage) const {
  result.buffer = result.handles.make(
      device_, vkCreateBuffer, vkDestroyBuffer,
      {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage});
  VkMemoryRequirements needs{};
  vkGetBufferMemoryRequirements(device_, result.buffer, &needs);
  VkDeviceMemory memory =
      allocate(result.handles, needs,
               VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
  void* bytes = nullptr;
  require(vkBindBufferMemory(device_, result.buffer, memory, 0), "bind a buffer");
  require(vkMapMemory(device_, memory, 0, VK_WHOLE_SIZE, 0, &bytes), "map a buffer");
  result.bytes = {static_cast<uint8_t*>(bytes), size};
}

VkImageView DisplayDevice::make_view(Handles& owner, VkImage image, VkFormat format) const {
  return owner.make(device_, vkCreateImageView, vkDestroyImageView,
                    {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                     .image = image,
                     .viewType = VK_IMAGE_VIEW_TYPE_2D,
                     .format = format,
                     .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}});
}

void DisplayDevice::run(const std::function<void(VkCommandBuffer)>& record) const {
  const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                       .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  require(vkBeginCommandBuffer(commands_, &begin), "begin commands");
  record(commands_);
  require(vkEndCommandBuffer(commands_), "record commands");
  const VkSubmitInfo submit{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .commandBufferCount = 1,
                            .pCommandBuffers = &commands_};
  require(vkQueueSubmit(queue_, 1, &submit, VK_NULL_HANDLE), "take commands");
  require(vkQueueWaitIdle(queue_), "finish drawing");
}

void change_layout(VkCommandBuffer commands, VkImage image, VkImageLayout from, VkImageLayout to) {
  const VkImageMemoryBarrier barrier{
      .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
      .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
      .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
      .oldLayout = from,
      .newLayout = to,
      .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
      .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
      .image = image,
      .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1, &barrier);
}

VkBufferImageCopy whole_image(VkExtent2D extent) {
  return {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
          .imageExtent = {extent.width, extent.height, 1}};
}

}  // namespace shadestep::ui
