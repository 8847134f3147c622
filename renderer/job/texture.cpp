#include "renderer/job/texture.h"

#include <algorithm>
#include <vector>

#include "renderer/job/whole_texture.h"

namespace shadestep {
namespace {

bool takes_slices(const Texture& texture, const TextureView& view) {
  return texture.dimension == TextureDimension::d3 &&
         view.dimension.value_or(texture.dimension) != TextureDimension::d3;
}

TextureDimension dimension_for_layers(TextureDimension own, uint32_t layers) {
  const bool cubes = own == TextureDimension::cube || own == TextureDimension::cube_array;
  return cubes && layers % 6 != 0 ? TextureDimension::d2_array : own;
}

// From texels that have both depth and stencil.
std::vector<uint8_t> one_aspect(std::span<const uint8_t> both, Aspect aspect) {
  const size_t size = aspect == Aspect::depth_only ? 4 : 1;
  const size_t first = aspect == Aspect::depth_only ? 0 : 4;
  std::vector<uint8_t> kept(both.size() / 8 * size);
  for (size_t i = 0; i < both.size() / 8; ++i) {
    std::memcpy(kept.data() + i * size, both.data() + i * 8 + first, size);
  }
  return kept;
}

}  // namespace

std::array<uint32_t, 3> level_extent(const Texture& texture, uint32_t level) {
  return {std::max(texture.width >> level, 1U), std::max(texture.height >> level, 1U),
          std::max(texture.depth >> level, 1U)};
}

uint64_t level_offset(const Texture& texture, uint32_t level) {
  const TexelLayout layout = texel_layout(texture.format);
  uint64_t blocks = 0;
  for (uint32_t before = 0; before < level; ++before) {
    const auto [width, height, depth] = level_extent(texture, before);
    blocks += (uint64_t{width - 1} / layout.block_width + 1) *
              ((height - 1) / layout.block_height + 1) * depth;
  }
  return blocks * texture.layers * texture.samples * layout.bytes;
}

Texel texel_at(const Texture& texture, uint32_t x, uint32_t y, uint32_t plane) {
  constexpr std::array<uint8_t, 16> zeros{};
  const TexelLayout layout = texel_layout(texture.format);
  const size_t index = (size_t{plane} * texture.height + y) * texture.width + x;
  return decode_texel(texture.format, texture.texels.empty() || layout.is_compressed()
                                          ? zeros.data()
                                          : texture.texels.data() + index * layout.bytes);
}

Texture shape_of(const Texture& texture) {
  Texture shape = texture;
  shape.linear = false;
  shape.texels = {};
  return shape;
}

Texture shape_in_view(const Texture& texture, const TextureView& view) {
  const auto [width, height, depth] = level_extent(texture, view.first_level);
  const bool slices = takes_slices(texture, view);
  const uint32_t layers =
      view.layers.value_or(view.dimension == TextureDimension::d2 ? 1
                           : view.dimension == TextureDimension::cube
                               ? 6
                               : (slices ? depth : texture.layers) - view.first_layer);
  return {view.dimension.value_or(dimension_for_layers(texture.dimension, layers)),
          aspect_format(view.format.value_or(texture.format), view.aspect),
          texture.linear,
          width,
          height,
          slices ? 1 : depth,
          layers,
          view.levels.value_or(slices ? 1 : texture.levels - view.first_level),
          texture.samples};
}

Texture texture_in_view(const Texture& texture, const TextureView& view) {
  Texture part = shape_in_view(texture, view);
  if (texture.texels.empty() || total_bytes(part) == texture.texels.size()) {
    part.texels = texture.texels;
    return part;
  }
  Texture with_all_aspects = part;
  with_all_aspects.format = texture.format;
  std::vector<uint8_t> bytes;
  for (uint32_t level = 0; level < part.levels; ++level) {
    const uint64_t size =
        level_offset(with_all_aspects, level + 1) - level_offset(with_all_aspects, level);
    const uint8_t* first = texture.texels.data() + level_offset(texture, view.first_level + level) +
                           size / part.layers * view.first_layer;
    bytes.insert(bytes.end(), first, first + size);
  }
  const bool splits = texel_layout(part.format).bytes != texel_layout(texture.format).bytes;
  part.texels = Blob(splits ? one_aspect(bytes, view.aspect) : std::move(bytes));
  return part;
}

}  // namespace shadestep
