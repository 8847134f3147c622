// All of the window's Vulkan. When its device fails, it carries on with a new one.

#pragma once

#include <memory>
#include <optional>
#include <string>

#include "compiler/source/failure.h"
#include "ui/platform/textures.h"

struct GLFWwindow;

namespace shadestep::ui {

class Canvas final : public Textures {
 public:
  explicit Canvas(GLFWwindow* window);
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;
  ~Canvas() override;

  // Makes a device, unless it has one.
  std::optional<Failure> start();
  // In pixels.
  void resize(uint32_t width, uint32_t height);
  ImTextureID texture(const std::shared_ptr<const Picture>& picture) override;
  // Whether what it last painted is still on show.
  bool intact() const;
  // False means that the frame was not shown, and another is needed. It fails once one new device
  // after another has.
  Outcome<bool> paint(const ImDrawData& data, ImU32 background, Picture* capture);

 private:
  struct Device;

  bool show(const ImDrawData& data, ImU32 background, Picture* capture);
  void lose_device(std::string why);

  GLFWwindow* window_;
  std::unique_ptr<Device> device_;
  uint32_t width_ = 0;
  uint32_t height_ = 0;
  std::string why_lost_;
  int losses_ = 0;  // Since a frame was last shown.
};

}  // namespace shadestep::ui
