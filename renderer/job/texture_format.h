// WebGPU's texture formats, and how a Texture holds the texels of each.

#pragma once

#include <array>
#include <cstdint>

#include "compiler/tree/enums.h"

namespace shadestep {

// It begins with WGSL's storage formats, in the order of TexelFormat.
enum class TextureFormat : uint8_t {
  r8unorm,
  r8snorm,
  r8uint,
  r8sint,
  rg8unorm,
  rg8snorm,
  rg8uint,
  rg8sint,
  rgba8unorm,
  rgba8snorm,
  rgba8uint,
  rgba8sint,
  bgra8unorm,
  r16unorm,
  r16snorm,
  r16uint,
  r16sint,
  r16float,
  rg16unorm,
  rg16snorm,
  rg16uint,
  rg16sint,
  rg16float,
  rgba16unorm,
  rgba16snorm,
  rgba16uint,
  rgba16sint,
  rgba16float,
  r32uint,
  r32sint,
  r32float,
  rg32uint,
  rg32sint,
  rg32float,
  rgba32uint,
  rgba32sint,
  rgba32float,
  rgb10a2unorm,
  rgb10a2uint,
  rg11b10ufloat,
  rgba8unorm_srgb,
  bgra8unorm_srgb,
  rgb9e5ufloat,
  stencil8,
  depth16unorm,
  depth24plus,
  depth24plus_stencil8,
  depth32float,
  depth32float_stencil8,
  bc1_rgba_unorm,
  bc1_rgba_unorm_srgb,
  bc2_rgba_unorm,
  bc2_rgba_unorm_srgb,
  bc3_rgba_unorm,
  bc3_rgba_unorm_srgb,
  bc4_r_unorm,
  bc4_r_snorm,
  bc5_rg_unorm,
  bc5_rg_snorm,
  bc6h_rgb_ufloat,
  bc6h_rgb_float,
  bc7_rgba_unorm,
  bc7_rgba_unorm_srgb,
  etc2_rgb8unorm,
  etc2_rgb8unorm_srgb,
  etc2_rgb8a1unorm,
  etc2_rgb8a1unorm_srgb,
  etc2_rgba8unorm,
  etc2_rgba8unorm_srgb,
  eac_r11unorm,
  eac_r11snorm,
  eac_rg11unorm,
  eac_rg11snorm,
  astc_4x4_unorm,
  astc_4x4_unorm_srgb,
  astc_5x4_unorm,
  astc_5x4_unorm_srgb,
  astc_5x5_unorm,
  astc_5x5_unorm_srgb,
  astc_6x5_unorm,
  astc_6x5_unorm_srgb,
  astc_6x6_unorm,
  astc_6x6_unorm_srgb,
  astc_8x5_unorm,
  astc_8x5_unorm_srgb,
  astc_8x6_unorm,
  astc_8x6_unorm_srgb,
  astc_8x8_unorm,
  astc_8x8_unorm_srgb,
  astc_10x5_unorm,
  astc_10x5_unorm_srgb,
  astc_10x6_unorm,
  astc_10x6_unorm_srgb,
  astc_10x8_unorm,
  astc_10x8_unorm_srgb,
  astc_10x10_unorm,
  astc_10x10_unorm_srgb,
  astc_12x10_unorm,
  astc_12x10_unorm_srgb,
  astc_12x12_unorm,
  astc_12x12_unorm_srgb,
};
Spellings spellings(TextureFormat);

constexpr TextureFormat texture_format(TexelFormat storage_format) {
  return static_cast<TextureFormat>(storage_format);
}

enum class Aspect : uint8_t { all, depth_only, stencil_only };
Spellings spellings(Aspect);

enum class ChannelKind : uint8_t { unorm, snorm, uint, sint, float_ };

// A depth of 24 bits or more is a float. A stencil value that follows one takes 32 bits.
struct TexelLayout {
  uint8_t bytes = 4;  // Of a block, which is one texel unless the format is compressed.
  uint8_t channels = 4;
  ChannelKind kind = ChannelKind::unorm;
  uint8_t block_width = 1;
  uint8_t block_height = 1;
  bool srgb = false;
  bool depth = false;
  bool stencil = false;

  bool is_integer() const { return kind == ChannelKind::uint || kind == ChannelKind::sint; }
  bool is_compressed() const { return block_width > 1; }
  bool is_color() const { return !depth && !stencil; }
};

TexelLayout texel_layout(TextureFormat format);
// The format's twin with or without sRGB, or itself if it has none.
TextureFormat with_srgb(TextureFormat format, bool srgb = true);
// Of the depth or the stencil alone, where a format has both. Otherwise the format itself.
TextureFormat aspect_format(TextureFormat format, Aspect aspect);
// The colour format without sRGB that has the same bits, or the format itself if there is none.
TextureFormat plain_format(TextureFormat format);

// Red, green, blue and alpha as stored, with no sRGB conversion; or depth, then stencil. Missing
// ones are 0, 0, 0 and 1.
using Texel = std::array<double, 4>;
// Only a device decodes a compressed format (see Look), so its texels read as NaN here.
Texel decode_texel(TextureFormat format, const uint8_t* bytes);
// Rounds and clamps to what the format holds. A compressed one's block becomes zeros.
void encode_texel(TextureFormat format, const Texel& texel, uint8_t* bytes);

}  // namespace shadestep
