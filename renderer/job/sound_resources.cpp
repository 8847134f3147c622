#include "renderer/job/sound_resources.h"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "renderer/job/whole_texture.h"

namespace shadestep::soundness {
namespace {

bool fits_dimension(const Texture& t) {
  const bool square_faces = t.depth == 1 && t.width == t.height && t.layers % 6 == 0;
  switch (t.dimension) {
    case TextureDimension::d1:
      return t.height == 1 && t.depth == 1 && t.layers == 1;
    case TextureDimension::d2:
      return t.depth == 1 && t.layers == 1;
    case TextureDimension::d2_array:
      return t.depth == 1;
    case TextureDimension::d3:
      return t.layers == 1;
    case TextureDimension::cube:
      return square_faces && t.layers == 6;
    case TextureDimension::cube_array:
      return square_faces;
  }
  return false;
}

bool is_known(TextureFormat format) {
  return static_cast<size_t>(format) < spellings(format).size();
}

bool can_be_viewed_as(const Texture& texture, const Texture& part) {
  using enum TextureDimension;
  if (texture.dimension == d1 || texture.samples > 1) {
    return part.dimension == texture.dimension;
  }
  if (texture.dimension == d3) {
    return part.dimension == d3 ||
           ((part.dimension == d2 || part.dimension == d2_array) && part.levels == 1);
  }
  return part.dimension != d1 && part.dimension != d3 &&
         (part.dimension == d2 || part.dimension == d2_array || texture.width == texture.height);
}

}  // namespace

void require(bool holds, const char* otherwise) {
  if (!holds) {
    throw std::invalid_argument(otherwise);
  }
}

void check_texture(const Texture& t) {
  require(is_known(t.format), "a texel format is unknown");
  require(std::min({t.width, t.height, t.depth, t.layers, t.levels}) > 0, "a texture is empty");
  require(fits_dimension(t), "a texture's size does not fit its dimension");
  require(1.0 * t.width * t.height * t.depth * t.layers < 0x1p40, "a texture is too large");
  require(t.levels <= static_cast<uint32_t>(std::bit_width(std::max({t.width, t.height, t.depth}))),
          "a texture has too many mip levels for its size");
  require(std::has_single_bit(t.samples) && t.samples <= 64 &&
              (t.samples == 1 || (t.dimension == TextureDimension::d2 && t.levels == 1)),
          "a texture's sample count does not fit its shape");
  const TexelLayout layout = texel_layout(t.format);
  require(layout.is_color() ||
              (t.dimension != TextureDimension::d1 && t.dimension != TextureDimension::d3),
          "a texture of depth or stencil cannot be 1D or 3D");
  require(!layout.is_compressed() || (t.dimension != TextureDimension::d1 && t.samples == 1),
          "a compressed texture cannot be 1D or multisampled");
  require(t.texels.empty() || t.texels.size() == total_bytes(t),
          "a texture has the wrong number of bytes for its size");
}

Texture check_view(const Texture& texture, const TextureView& view) {
  const TexelLayout layout = texel_layout(texture.format);
  require(view.aspect == Aspect::all || (view.aspect == Aspect::depth_only && layout.depth) ||
              (view.aspect == Aspect::stencil_only && layout.stencil),
          "a texture lacks the aspect that is asked for");
  const TextureFormat format = view.format.value_or(texture.format);
  require(format == texture.format || format == aspect_format(texture.format, view.aspect) ||
              format == with_srgb(texture.format, !layout.srgb),
          "a view's format differs from its texture's by more than sRGB");
  require(view.first_level < texture.levels, "a texture lacks the mip level that is asked for");
  Texture part = shape_in_view(texture, view);
  require(part.levels > 0 && part.levels <= texture.levels - view.first_level,
          "a texture lacks the mip level that is asked for");
  const uint32_t layers = part.dimension == TextureDimension::d3
                              ? 1
                              : texture.layers * level_extent(texture, view.first_level)[2];
  require(view.first_layer < layers && part.layers > 0 && part.layers <= layers - view.first_layer,
          "a texture lacks the layer that is asked for");
  require(fits_dimension(part) && can_be_viewed_as(texture, part),
          "a view's dimension does not fit its texture");
  return part;
}

bool views_overlap(const Texture& texture, const TextureView& a, const TextureView& b) {
  const Texture of_a = shape_in_view(texture, a);
  const Texture of_b = shape_in_view(texture, b);
  const auto meet = [](uint32_t first, uint32_t count, uint32_t other, uint32_t other_count) {
    return first < other + other_count && other < first + count;
  };
  return (a.aspect == b.aspect || a.aspect == Aspect::all || b.aspect == Aspect::all) &&
         meet(a.first_level, of_a.levels, b.first_level, of_b.levels) &&
         (of_a.dimension == TextureDimension::d3 || of_b.dimension == TextureDimension::d3 ||
          meet(a.first_layer, of_a.layers, b.first_layer, of_b.layers));
}

uint64_t CheckedResources::buffer_size(uint32_t index) const {
  require(index < buffer_sizes.size(), "a buffer is missing");
  return buffer_sizes[index];
}

bool CheckedResources::has_bytes(uint32_t buffer, uint64_t offset, uint64_t bytes) const {
  return offset <= buffer_size(buffer) && bytes <= buffer_size(buffer) - offset;
}

const Texture& CheckedResources::texture(uint32_t index) const {
  require(index < job.textures.size(), "a texture is missing");
  return job.textures[index];
}

}  // namespace shadestep::soundness
