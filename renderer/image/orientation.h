// A camera stores its pixels as the sensor lay, and notes in EXIF how to turn them.

#pragma once

#include <string_view>

#include "renderer/job/texture.h"

namespace shadestep {

// The pixels of a JPEG or PNG `file`, turned and mirrored as a browser shows them.
Texture upright(Texture image, std::string_view file);

}  // namespace shadestep
