// Image files in and out.

#pragma once

#include <string>
#include <string_view>

#include "compiler/source/failure.h"
#include "renderer/image/picture.h"

namespace shadestep {

// Upright. A 16-bit PNG gives rgba16unorm, Radiance HDR rgba32float, and all else rgba8unorm.
Outcome<Texture> decode_image(std::string_view bytes, std::string_view file_name);
std::string encode_png(const Picture& picture);

}  // namespace shadestep
