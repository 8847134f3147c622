// Texels and their shape: what a job samples, stores to and draws into.

#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "renderer/job/blob.h"
#include "renderer/job/texture_format.h"

namespace shadestep {

struct Texture {
  TextureDimension dimension = TextureDimension::d2;
  TextureFormat format = TextureFormat::rgba8unorm;
  bool linear = false;  // It is converted to sRGB to be shown.
  uint32_t width = 1;
  uint32_t height = 1;
  uint32_t depth = 1;   // Of a 3D texture.
  uint32_t layers = 1;  // Six for each cube.
  uint32_t levels = 1;
  uint32_t samples = 1;
  // With no padding: level after level, and in each the layers, slices or samples one after
  // another, each with its top row first. Empty for zeros.
  Blob texels;

  bool operator==(const Texture&) const = default;
};

// Except in a binding, a 2D view of a 3D texture is of one level, and takes its slices as layers.
struct TextureView {
  // If there is none, the texture's own, or an array where the layers no longer make cubes.
  std::optional<TextureDimension> dimension;
  std::optional<TextureFormat> format;  // The texture's own, with or without sRGB.
  Aspect aspect = Aspect::all;
  uint32_t first_level = 0;
  std::optional<uint32_t> levels;  // All the rest if there is none.
  uint32_t first_layer = 0;
  std::optional<uint32_t> layers;  // If there is none: one for 2D, six for a cube, else the rest.

  bool operator==(const TextureView&) const = default;
};

// Whole texels.
struct Area {
  uint32_t x = 0;
  uint32_t y = 0;
  uint32_t width = 0;
  uint32_t height = 0;

  bool operator==(const Area&) const = default;
};

// Width, height and depth.
std::array<uint32_t, 3> level_extent(const Texture& texture, uint32_t level);
// Where a level starts in `texels`. For `levels` itself, that is the size of them all.
uint64_t level_offset(const Texture& texture, uint32_t level);
// From level 0. `plane` is the layer, slice or sample.
Texel texel_at(const Texture& texture, uint32_t x, uint32_t y, uint32_t plane = 0);

// What a device needs to know of it: no texels, and not how it is shown.
Texture shape_of(const Texture& texture);
// The view lies within the texture. This gives no texels.
Texture shape_in_view(const Texture& texture, const TextureView& view);
// The texels of a view as a texture of their own. Empty texels stay empty.
Texture texture_in_view(const Texture& texture, const TextureView& view);

}  // namespace shadestep
