// Whether a copy or a clear makes sense.

#include <algorithm>

#include "renderer/job/copies.h"
#include "renderer/job/sound_resources.h"

namespace shadestep::soundness {
namespace {

using CopyExtent = std::array<uint32_t, 3>;

// Gives the format of what is copied.
TextureFormat check_region(const CheckedResources& resources, const TexelOrigin& at,
                           const CopyExtent& extent) {
  const Texture& texture = resources.texture(at.texture);
  const Texture level =
      check_view(texture, {.aspect = at.aspect, .first_level = at.level, .levels = 1});
  const TexelLayout layout = texel_layout(texture.format);
  const CopyExtent size{level.width, level.height, level.depth * level.layers};
  const CopyExtent block{layout.block_width, layout.block_height, 1};
  for (size_t axis = 0; axis < 3; ++axis) {
    require(at.origin[axis] % block[axis] == 0 && extent[axis] % block[axis] == 0,
            "the copy splits a compressed block");
    require(uint64_t{at.origin[axis]} + extent[axis] < uint64_t{size[axis]} + block[axis],
            "the copy goes beyond the edge of a texture");
  }
  return level.format;
}

void check_between(const CheckedResources& resources, const Copy& copy, const RowsInBuffer& from,
                   const RowsInBuffer& to) {
  require(resources.has_bytes(from.buffer, from.offset, copy.bytes) &&
              resources.has_bytes(to.buffer, to.offset, copy.bytes),
          "the copy goes beyond the end of a buffer");
  require(from.buffer != to.buffer || from.offset + copy.bytes <= to.offset ||
              to.offset + copy.bytes <= from.offset,
          "the copy's source and destination overlap");
}

void check_between(const CheckedResources& resources, const Copy& copy, const RowsInBuffer& rows,
                   const TexelOrigin& texels) {
  const TextureFormat format = check_region(resources, texels, copy.extent);
  const TexelLayout block = texel_layout(format);
  require(resources.texture(texels.texture).samples == 1,
          "a multisampled texture cannot be copied to or from a buffer");
  require(!block.depth || !block.stencil,
          "a copy to or from a buffer must choose either depth or stencil");
  const RowLayout layout = row_layout(format, copy.extent, rows);
  require(rows.offset % (block.is_color() ? block.bytes : 4) == 0 &&
              layout.bytes_per_row % block.bytes == 0,
          "the copy's offset or row length is no multiple of its texels' size");
  require(layout.bytes_per_row >= layout.row_bytes && layout.rows_per_image >= layout.rows,
          "the copy's rows or images overlap");
  require(layout.bytes_per_row < 1U << 28U && layout.rows_per_image < 1U << 28U,
          "the copy's rows or images lie too far apart");
  require(layout.bytes < 0x1p53 &&
              resources.has_bytes(rows.buffer, rows.offset, static_cast<uint64_t>(layout.bytes)),
          "the copy goes beyond the end of a buffer");
}

void check_between(const CheckedResources& resources, const Copy& copy, const TexelOrigin& texels,
                   const RowsInBuffer& rows) {
  check_between(resources, copy, rows, texels);
}

void check_between(const CheckedResources& resources, const Copy& copy, const TexelOrigin& from,
                   const TexelOrigin& to) {
  const TextureFormat format = with_srgb(check_region(resources, from, copy.extent), false);
  const Texture& source = resources.texture(from.texture);
  const Texture& destination = resources.texture(to.texture);
  require(format == with_srgb(check_region(resources, to, copy.extent), false) &&
              with_srgb(source.format, false) == with_srgb(destination.format, false) &&
              source.samples == destination.samples,
          "a copy between textures cannot change the format or the samples");
  bool overlap = from.texture == to.texture && from.level == to.level;
  for (size_t axis = 0; axis < 3; ++axis) {
    const auto [low, high] = std::minmax(from.origin[axis], to.origin[axis]);
    overlap = overlap && high - low < copy.extent[axis];
  }
  require(!overlap, "the copy's source and destination overlap");
}

}  // namespace

void check_call(const CheckedResources& resources, const Copy& copy) {
  std::visit([&](const auto& from, const auto& to) { check_between(resources, copy, from, to); },
             copy.from, copy.to);
}

void check_call(const CheckedResources& resources, const Clear& clear) {
  if (clear.resource.kind == ResourceKind::buffer) {
    const uint64_t size = clear.size.value_or(0);
    require(resources.has_bytes(clear.resource.index, clear.offset, size),
            "the clear goes beyond the end of its buffer");
    require(
        clear.offset % 4 == 0 &&
            (size % 4 == 0 || clear.offset + size == resources.buffer_size(clear.resource.index)),
        "the clear's offset or size is no multiple of 4");
    return;
  }
  require(clear.resource.kind == ResourceKind::texture,
          "only a buffer or a texture can be cleared");
  const TexelLayout layout =
      texel_layout(check_view(resources.texture(clear.resource.index), clear.view).format);
  require(!layout.depth || (clear.value[0] >= 0 && clear.value[0] <= 1),
          "depths must lie between 0 and 1");
  require(!layout.is_compressed() || clear.value == Texel{},
          "a compressed texture can only be cleared to zeros");
}

}  // namespace shadestep::soundness
