// Texels and their shape: what a job samples, stores to and draws into.

#pragma once

#include <array>
#include <cstdint>

#include "compiler/tree/enums.h"
#include "renderer/job/blob.h"

namespace shadestep {

enum class Encoding : uint8_t {
  plain,
  srgb,    // For rgba8unorm and bgra8unorm.
  depth,   // For r32float, with values from 0 to 1.
  linear,  // As plain, but it is converted to sRGB to be shown.
};

struct Texture {
  TextureDimension dimension = TextureDimension::d2;
  TexelFormat format = TexelFormat::rgba8unorm;
  Encoding encoding = Encoding::plain;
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

enum class ChannelKind : uint8_t { unorm, snorm, uint, sint, float_ };

struct TexelLayout {
  uint8_t bytes = 4;
  uint8_t channels = 4;
  ChannelKind kind = ChannelKind::unorm;

  bool is_integer() const { return kind == ChannelKind::uint || kind == ChannelKind::sint; }
};

TexelLayout texel_layout(TexelFormat format);
// Width, height and depth.
std::array<uint32_t, 3> level_extent(const Texture& texture, uint32_t level);
// Where a level starts in `texels`. For `levels` itself, that is the size of them all.
uint64_t level_offset(const Texture& texture, uint32_t level);

// Red, green, blue and alpha as stored, with no sRGB conversion. Missing ones are 0, 0, 0 and 1.
using Texel = std::array<double, 4>;
Texel decode_texel(TexelFormat format, const uint8_t* bytes);
// Rounds and clamps to what the format holds.
void encode_texel(TexelFormat format, const Texel& texel, uint8_t* bytes);
// From level 0. `plane` is the layer, slice or sample.
Texel texel_at(const Texture& texture, uint32_t x, uint32_t y, uint32_t plane = 0);

}  // namespace shadestep
