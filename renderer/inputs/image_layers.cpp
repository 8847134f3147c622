#include "renderer/inputs/image_layers.h"

#include <algorithm>
#include <cmath>

#include "renderer/data/limits.h"
#include "renderer/data/reading.h"
#include "renderer/inputs/patterns.h"

namespace shadestep::guessing {
namespace {

using Tiles = std::array<uint32_t, 2>;

constexpr Tiles lying_cross{4, 3};
constexpr Tiles standing_cross{3, 4};

// The faces +X, -X, +Y, -Y, +Z and -Z. A standing cross has the last at its foot, upside down.
std::array<Tiles, 6> cross_faces(Tiles cross) {
  return {
      {{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, cross == lying_cross ? Tiles{3, 1} : Tiles{1, 3}}};
}

// A photograph may have a cross's proportions, but not its blank corners.
bool is_cross(const Texture& image, Tiles cross) {
  constexpr uint32_t probes = 4;
  const uint32_t side = image.width / cross[0];
  if (image.width != side * cross[0] || image.height != side * cross[1]) {
    return false;
  }
  const Texel blank = texel_at(image, side / 2, side / 2);
  const std::array<Tiles, 6> faces = cross_faces(cross);
  for (uint32_t y = 0; y < cross[1] * probes; ++y) {
    for (uint32_t x = 0; x < cross[0] * probes; ++x) {
      const Texel texel =
          texel_at(image, (2 * x + 1) * side / (2 * probes), (2 * y + 1) * side / (2 * probes));
      const bool is_blank = (texel[3] == 0 && blank[3] == 0) ||
                            std::ranges::equal(texel, blank, [](double a, double b) {
                              return std::abs(a - b) < 0.02;
                            });
      if (!is_blank && std::ranges::count(faces, Tiles{x / probes, y / probes}) == 0) {
        return false;
      }
    }
  }
  return true;
}

Tiles guess_tiles(const Texture& image, TextureDimension dimension) {
  const uint32_t side = std::min(image.width, image.height);
  const uint32_t length = std::max(image.width, image.height);
  const bool is_strip = dimension == TextureDimension::cube ? length == 6 * side
                        : dimension == TextureDimension::cube_array
                            ? length % (6 * side) == 0
                            : dimension == TextureDimension::d3 && length == side * side;
  if (is_strip) {
    return {image.width / side, image.height / side};
  }
  for (const Tiles cross : {lying_cross, standing_cross}) {
    if (is_cube(dimension) && is_cross(image, cross)) {
      return cross;
    }
  }
  return {1, 1};
}

void check_layers(const ImageLayers& layers, TextureDimension dimension, const std::string& name) {
  const size_t count = layers.places.size();
  if (dimension == TextureDimension::d1 || dimension == TextureDimension::d2) {
    reading::refuse(
        "texture '{}' has no layers, but is given {} of {} x {}; an array's channels go last", name,
        count, layers.width, layers.height);
  }
  if (is_cube(dimension) && (layers.width != layers.height ||
                             (dimension == TextureDimension::cube ? count != 6 : count % 6 != 0))) {
    reading::refuse("texture '{}' takes 6 square faces for a cube, but is given {} of {} x {}",
                    name, count, layers.width, layers.height);
  }
}

}  // namespace

Texel ImageLayers::texel(const Texture& image, uint32_t x, uint32_t y, uint32_t layer) const {
  const Place& place = places[layer % places.size()];
  return texel_at(image, place.x + (place.upside_down ? width - 1 - x : x),
                  place.y + (place.upside_down ? height - 1 - y : y), place.plane);
}

ImageLayers layers_of(const TextureChoice& choice, TextureDimension dimension,
                      const std::string& name) {
  const Texture& image = choice.image;
  if (image.texels.empty()) {
    return {};
  }
  const Tiles tiles = choice.tiles       ? *choice.tiles
                      : image.layers > 1 ? Tiles{1, 1}
                                         : guess_tiles(image, dimension);
  if (tiles[0] == 0 || tiles[1] == 0 || image.width % tiles[0] != 0 ||
      image.height % tiles[1] != 0) {
    reading::refuse(
        "the image of texture '{}' is {} x {}, which does not divide into {} x {} tiles", name,
        image.width, image.height, tiles[0], tiles[1]);
  }
  ImageLayers layers{image.width / tiles[0], image.height / tiles[1]};
  if (uint64_t{tiles[0]} * tiles[1] * image.layers > limits::image_layers) {
    reading::refuse("texture '{}' would have more than the limit of {} layers", name,
                    limits::image_layers);
  }
  for (uint32_t plane = 0; plane < image.layers; ++plane) {
    if (is_cube(dimension) && (tiles == lying_cross || tiles == standing_cross)) {
      for (const auto& [column, row] : cross_faces(tiles)) {
        layers.places.push_back({column * layers.width, row * layers.height, plane, row == 3});
      }
      continue;
    }
    for (uint32_t i = 0; i < tiles[0] * tiles[1]; ++i) {
      layers.places.push_back({i % tiles[0] * layers.width, i / tiles[0] * layers.height, plane});
    }
  }
  if (layers.places.size() == 1) {
    layers.places.clear();
  } else {
    check_layers(layers, dimension, name);
  }
  return layers;
}

}  // namespace shadestep::guessing
