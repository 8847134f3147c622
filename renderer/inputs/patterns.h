// Fills a texture of any shape and format, with all its mip levels, from a pattern or an image.

#pragma once

#include "renderer/inputs/image_layers.h"
#include "renderer/scene/scene.h"

namespace shadestep::guessing {

constexpr bool is_cube(TextureDimension dimension) {
  return dimension == TextureDimension::cube || dimension == TextureDimension::cube_array;
}

// `shape` says everything but the texels.
Texture paint_pattern(Texture shape, Pattern pattern);
// Without `layers`, each layer or slice gets the whole image. A cube does too, unless the image is
// twice as wide as it is high, which makes it a panorama. No format decodes 16-bit sRGB, so such an
// image is made linear here.
Texture paint_image(Texture shape, const Texture& image, const ImageLayers& layers, bool srgb);

}  // namespace shadestep::guessing
