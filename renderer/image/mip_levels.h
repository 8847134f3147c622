// The smaller levels of a texture.

#pragma once

#include <span>

#include "renderer/job/texture.h"

namespace shadestep {

// Fills each level after the first: a texel is the mean of the area that it covers in the level
// above, taken in linear light for sRGB. The channels are whole numbers or 32-bit floats.
void fill_mip_levels(const Texture& shape, std::span<uint8_t> texels);

}  // namespace shadestep
