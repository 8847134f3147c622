// All that a pane needs of the painter, so that frames can be built with no Vulkan and no display.

#pragma once

#include <imgui.h>

#include <memory>

#include "renderer/image/picture.h"

namespace shadestep::ui {

// Turns pixels into something that Dear ImGui can draw.
class Textures {
 public:
  virtual ~Textures() = default;
  // A picture is uploaded when it is first asked for, and forgotten after a frame that does not
  // ask. It is never filtered, so each pixel on the screen is one of its own.
  virtual ImTextureID texture(const std::shared_ptr<const Picture>& picture) = 0;
};

}  // namespace shadestep::ui
