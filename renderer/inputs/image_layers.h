// Where a chosen image has each face, layer or slice of a texture.

#pragma once

#include <string>
#include <vector>

#include "renderer/scene/scene.h"

namespace shadestep::guessing {

struct ImageLayers {
  struct Place {
    uint32_t x = 0;
    uint32_t y = 0;
    uint32_t plane = 0;
    bool upside_down = false;
  };

  uint32_t width = 1;  // Of each.
  uint32_t height = 1;
  std::vector<Place> places;  // Empty if every layer takes the whole image.

  Texel texel(const Texture& image, uint32_t x, uint32_t y, uint32_t layer) const;
};

// From several files, from `tiles`, or from the shape of a strip or a cross. Throws a Failure if
// they do not suit the texture `name`.
ImageLayers layers_of(const TextureChoice& choice, TextureDimension dimension,
                      const std::string& name);

}  // namespace shadestep::guessing
