#include "ui/platform/canvas.h"

#include <chrono>
#include <thread>
#include <utility>

#include "ui/platform/painter.h"
#include "ui/platform/swapchain.h"

namespace shadestep::ui {
namespace {

// A GPU takes some seconds to reset. The pauses grow by this, and come to about ten seconds.
constexpr std::chrono::milliseconds pause_step(150);
constexpr int most_losses = 12;

}  // namespace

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
