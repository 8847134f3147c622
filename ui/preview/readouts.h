// A run's results in words and numbers.

#pragma once

#include <string>

#include "renderer/image/texture_parts.h"
#include "ui/preview/rendering.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {

// What the step changed: `212 pixels and 16 bytes changed`.
std::string delta_text(const Delta& delta, const Step* base = nullptr);
// `256 × 256, 6 layers, rgba8unorm`.
std::string shape_text(const Texture& texture);
// The pixel's value, and what it was at the step before if that differs.
std::string pixel_text(const Rendered& rendered, uint32_t x, uint32_t y);

}  // namespace shadestep::ui
