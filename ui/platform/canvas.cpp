#include "ui/platform/canvas.h"

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>
#include <vector>

#include "renderer/image/picture.h"
#include "ui/platform/display_device.h"
#include "ui/platform/painter.h"

namespace shadestep::ui {
namespace {

// A GPU takes some seconds to reset. The pauses grow by this, and come to about ten seconds.
constexpr std::chrono::milliseconds pause_step(150);
constexpr int most_losses = 12;
// Between two frames, where the display does not set the pace.
constexpr std::chrono::microseconds shortest_frame(8333);

// Wayland, which leaves the size to us, holds back a queued frame for as long as the window is not
// shown. A mailbox never waits.
VkPresentModeKHR choose_present_mode(const DisplayDevice& display,
                                     const VkSurfaceCapabilitiesKHR& surface) {
  const auto offered = list_of<VkPresentModeKHR>(vkGetPhysicalDeviceSurfacePresentModesKHR,
                                                 display.physical(), display.surface());
  return surface.currentExtent.width == UINT32_MAX &&
                 std::ranges::count(offered, VK_PRESENT_MODE_MAILBOX_KHR) != 0
             ? VK_PRESENT_MODE_MAILBOX_KHR
             : VK_PRESENT_MODE_FIFO_KHR;
}

}  // namespace

// The images that the window system shows, at one size of the window.
class Swapchain {
 public:
  Swapchain(const DisplayDevice& display, VkRenderPass pass, VkExtent2D window);

  VkExtent2D extent() const { return extent_; }
  VkFramebuffer framebuffer(uint32_t image) const { return framebuffers_[image]; }

  // These two give nothing, or false, when the swapchain no longer fits the window.
  std::optional<uint32_t> acquire();
  bool present(uint32_t image);
  // What was drawn into an image that has not been presented yet.
  Picture read(uint32_t image) const;

 private:
  const DisplayDevice& display_;
  Handles handles_;
  VkSurfaceFormatKHR format_;
  VkExtent2D extent_;
  VkPresentModeKHR mode_ = VK_PRESENT_MODE_FIFO_KHR;
  std::chrono::steady_clock::time_point presented_;
  VkSwapchainKHR swapchain_ = VK_NULL_HANDLE;
  VkFence acquired_ = VK_NULL_HANDLE;
  std::vector<VkImage> images_;
  std::vector<VkFramebuffer> framebuffers_;
};

// An 8-bit format that is not sRGB, because the palette's colours are encoded already.
VkSurfaceFormatKHR choose_surface_format(const DisplayDevice& display) {
  for (const VkSurfaceFormatKHR& offered : list_of<VkSurfaceFormatKHR>(
           vkGetPhysicalDeviceSurfaceFormatsKHR, display.physical(), display.surface())) {
    if (offered.format == VK_FORMAT_B8G8R8A8_UNORM || offered.format == VK_FORMAT_R8G8B8A8_UNORM) {
      return offered;
    }
  }
  throw DisplayError("the display offers no 8-bit UNORM colour format");
}

Swapchain::Swapchain(const DisplayDevice& display, VkRenderPass pass, VkExtent2D window)
    : display_(display), format_(choose_surface_format(display)) {
  VkDevice device = display.device();
  VkSurfaceCapabilitiesKHR can{};
  require(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(display.physical(), display.surface(), &can),
          "describe the surface");
  extent_ = {std::clamp(window.width, can.minImageExtent.width, can.maxImageExtent.width),
             std::clamp(window.height, can.minImageExtent.height, can.maxImageExtent.height)};
  mode_ = choose_present_mode(display, can);
  swapchain_ = handles_.make(
      device, vkCreateSwapchainKHR, vkDestroySwapchainKHR,
      {.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
       .surface = display.surface(),
       .minImageCount = can.minImageCount,
       .imageFormat = format_.format,
       .imageColorSpace = format_.colorSpace,
       .imageExtent = extent_,
       .imageArrayLayers = 1,
       .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
       .preTransform = can.currentTransform,
       .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
       .presentMode = mode_,
       .clipped = VK_FALSE});
  acquired_ = handles_.make(device, vkCreateFence, vkDestroyFence,
                            {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO});
  images_ = list_of<VkImage>(vkGetSwapchainImagesKHR, device, swapchain_);
  for (VkImage image : images_) {
    VkImageView view = display.make_view(handles_, image, format_.format);
    framebuffers_.push_back(handles_.make(device, vkCreateFramebuffer, vkDestroyFramebuffer,
                                          {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                           .renderPass = pass,
                                           .attachmentCount = 1,
                                           .pAttachments = &view,
                                           .width = extent_.width,
                                           .height = extent_.height,
                                           .layers = 1}));
  }
  handles_.on_destruction([device] { vkDeviceWaitIdle(device); });
}

std::optional<uint32_t> Swapchain::acquire() {
  VkDevice device = display_.device();
  uint32_t image = 0;
  const VkResult result =
      vkAcquireNextImageKHR(device, swapchain_, UINT64_MAX, VK_NULL_HANDLE, acquired_, &image);
  if (result == VK_ERROR_OUT_OF_DATE_KHR) {
    return std::nullopt;
  }
  require(result, "get an image to draw on");
  require(vkWaitForFences(device, 1, &acquired_, VK_TRUE, UINT64_MAX), "wait for an image");
  require(vkResetFences(device, 1, &acquired_), "reset a fence");
  return image;
}

bool Swapchain::present(uint32_t image) {
  if (mode_ == VK_PRESENT_MODE_MAILBOX_KHR) {
    std::this_thread::sleep_until(presented_ + shortest_frame);
    presented_ = std::chrono::steady_clock::now();
  }
  const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                              .swapchainCount = 1,
                              .pSwapchains = &swapchain_,
                              .pImageIndices = &image};
  const VkResult result = vkQueuePresentKHR(display_.queue(), &info);
  if (result != VK_ERROR_OUT_OF_DATE_KHR) {
    require(result, "show an image");
  }
  return result == VK_SUCCESS;
}

Picture Swapchain::read(uint32_t image) const {
  MappedBuffer copy;
  display_.make_buffer(copy, size_t{4} * extent_.width * extent_.height,
                       VK_BUFFER_USAGE_TRANSFER_DST_BIT);
  display_.run([&](VkCommandBuffer commands) {
    constexpr VkImageLayout shown = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR;
    constexpr VkImageLayout readable = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    const VkBufferImageCopy region = whole_image(extent_);
    change_layout(commands, images_[image], shown, readable);
    vkCmdCopyImageToBuffer(commands, images_[image], readable, copy.buffer, 1, &region);
    change_layout(commands, images_[image], readable, shown);
  });
  Picture picture{extent_.width, extent_.height, {copy.bytes.begin(), copy.bytes.end()}};
  for (size_t at = 0; at < picture.rgba.size(); at += 4) {
    if (format_.format == VK_FORMAT_B8G8R8A8_UNORM) {
      std::swap(picture.rgba[at], picture.rgba[at + 2]);
    }
    picture.rgba[at + 3] = 255;
  }
  return picture;
}

struct Canvas::Device {
  explicit Device(GLFWwindow* window)
      : display(window), painter(display, choose_surface_format(display).format) {}

  DisplayDevice display;
  Painter painter;
  std::optional<Swapchain> swapchain;
};

Canvas::Canvas(GLFWwindow* window) : window_(window) {}
Canvas::~Canvas() = default;

std::optional<Failure> Canvas::start() try {
  if (!device_) {
    device_ = std::make_unique<Device>(window_);
  }
  return std::nullopt;
} catch (const DisplayError& error) {
  return Failure(FailureKind::device, error.what());
}

void Canvas::lose_device(std::string why) {
  device_.reset();
  why_lost_ = std::move(why);
}

void Canvas::resize(uint32_t width, uint32_t height) {
  if (device_ && (width != width_ || height != height_)) {
    device_->swapchain.reset();
  }
  width_ = width;
  height_ = height;
}

// Without a device, the frame that asks is not painted.
ImTextureID Canvas::texture(const std::shared_ptr<const Picture>& picture) try {
  return device_ ? device_->painter.texture(picture) : ImTextureID{};
} catch (const DisplayError& error) {
  lose_device(error.what());
  return {};
}

bool Canvas::intact() const { return device_ && device_->swapchain; }

bool Canvas::show(const ImDrawData& data, ImU32 background, Picture* capture) {
  std::optional<Swapchain>& swapchain = device_->swapchain;
  if (!swapchain) {
    swapchain.emplace(device_->display, device_->painter.render_pass(),
                      VkExtent2D{width_, height_});
  }
  if (const std::optional<uint32_t> image = swapchain->acquire()) {
    device_->painter.paint(data, background, swapchain->framebuffer(*image), swapchain->extent());
    if (capture != nullptr) {
      *capture = swapchain->read(*image);
    }
    if (swapchain->present(*image)) {
      losses_ = 0;
      return true;
    }
  }
  swapchain.reset();
  return false;
}

Outcome<bool> Canvas::paint(const ImDrawData& data, ImU32 background, Picture* capture) {
  if (device_) {
    try {
      return show(data, background, capture);
    } catch (const DisplayError& error) {
      lose_device(error.what());
    }
  }
  if (losses_ == most_losses) {
    return Failure(FailureKind::device, why_lost_);
  }
  std::this_thread::sleep_for(pause_step * losses_++);
  start();  // If it fails, the next frame comes here again.
  return false;
}

}  // namespace shadestep::ui
