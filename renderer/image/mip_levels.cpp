#include "renderer/image/mip_levels.h"

#include <stb_image_resize.h>

#include <new>
#include <vector>

namespace shadestep {
namespace {

struct TexelRows {
  uint8_t* first;
  uint32_t width;
  uint32_t height;
  size_t stride = 0;  // 0 if they lie side by side.
};

void shrink_rows(const Texture& shape, const TexelRows& from, const TexelRows& to) {
  const TexelLayout layout = texel_layout(shape.format);
  const int channel_bytes = layout.bytes / layout.channels;
  const stbir_datatype type = layout.kind == ChannelKind::float_ ? STBIR_TYPE_FLOAT
                              : channel_bytes == 1               ? STBIR_TYPE_UINT8
                              : channel_bytes == 2               ? STBIR_TYPE_UINT16
                                                                 : STBIR_TYPE_UINT32;
  const bool srgb = layout.srgb;
  // As on a GPU, alpha is linear and does not weigh the colours.
  if (stbir_resize(from.first, static_cast<int>(from.width), static_cast<int>(from.height),
                   static_cast<int>(from.stride), to.first, static_cast<int>(to.width),
                   static_cast<int>(to.height), static_cast<int>(to.stride), type, layout.channels,
                   srgb ? 3 : STBIR_ALPHA_CHANNEL_NONE, STBIR_FLAG_ALPHA_PREMULTIPLIED,
                   STBIR_EDGE_CLAMP, STBIR_EDGE_CLAMP, STBIR_FILTER_BOX, STBIR_FILTER_BOX,
                   srgb ? STBIR_COLORSPACE_SRGB : STBIR_COLORSPACE_LINEAR, nullptr) == 0) {
    throw std::bad_alloc();
  }
}

}  // namespace

void fill_mip_levels(const Texture& shape, std::span<uint8_t> texels) {
  const size_t size = texel_layout(shape.format).bytes;
  for (uint32_t level = 1; level < shape.levels; ++level) {
    const auto [wide, high, deep] = level_extent(shape, level - 1);
    const auto [width, height, depth] = level_extent(shape, level);
    uint8_t* above = &texels[level_offset(shape, level - 1)];
    uint8_t* below = &texels[level_offset(shape, level)];
    const size_t plane_bytes = size * width * height;
    // A volume's slices shrink first, and then each row shrinks through all of them.
    std::vector<uint8_t> slices(deep > 1 ? deep * plane_bytes : 0);
    for (size_t plane = 0; plane < size_t{deep} * shape.layers; ++plane) {
      shrink_rows(shape, {above + plane * size * wide * high, wide, high},
                  {(deep > 1 ? slices.data() : below) + plane * plane_bytes, width, height});
    }
    for (size_t row = 0; deep > 1 && row < plane_bytes; row += size * width) {
      shrink_rows(shape, {&slices[row], width, deep, plane_bytes},
                  {below + row, width, depth, plane_bytes});
    }
  }
}

}  // namespace shadestep
