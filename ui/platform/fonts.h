// The three typefaces, rasterised for one display scale.

#pragma once

#include <imgui.h>

#include <memory>
#include <vector>

#include "renderer/image/picture.h"

namespace shadestep::ui {

struct Font {
  ImFont* face = nullptr;
  float size = 0;                       // The height of a line, in pixels.
  std::shared_ptr<const Font> smaller;  // For a line that would be cut. None for the smallest.
};

// Text is sharp only at the size that it was rasterised for, so what zooms has several.
struct ZoomFonts {
  Font code;
  Font strong;
};

struct Fonts {
  Font text;
  Font strong;
  Font small;
  Font heading;
  Font code;
  Font small_code;
  std::vector<ZoomFonts> zoom;  // From the smallest.
  std::shared_ptr<const Picture> atlas;
};

// Replaces Dear ImGui's fonts. Call it between frames.
Fonts load_fonts(float scale);

}  // namespace shadestep::ui
