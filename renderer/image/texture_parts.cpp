#include "renderer/image/texture_parts.h"

#include <algorithm>

#include "compiler/tree/store.h"
#include "renderer/job/numbers_text.h"

namespace shadestep {

Texture level_of(const Texture& texture, uint32_t level) {
  Texture part = texture;
  part.levels = 1;
  const auto [width, height, depth] = level_extent(texture, level);
  part.width = width;
  part.height = height;
  part.depth = depth;
  if (!texture.texels.empty() && texture.levels > 1) {
    part.texels = Blob::of(
        texture.texels.bytes().subspan(level_offset(texture, level), level_offset(part, 1)));
  }
  return part;
}

Texture sample_down(const Texture& texture, uint32_t side) {
  const uint32_t every = (std::max(texture.width, texture.height) + side - 1) / side;
  Texture small{.format = texture.format,
                .linear = texture.linear,
                .width = (texture.width + every - 1) / every,
                .height = (texture.height + every - 1) / every};
  if (texture.texels.empty() || texel_layout(texture.format).is_compressed()) {
    return small;
  }
  const size_t size = texel_layout(texture.format).bytes;
  std::vector<uint8_t> bytes;
  for (size_t y = 0; y < texture.height; y += every) {
    for (size_t x = 0; x < texture.width; x += every) {
      const uint8_t* texel = texture.texels.data() + (y * texture.width + x) * size;
      bytes.insert(bytes.end(), texel, texel + size);
    }
  }
  small.texels = Blob(std::move(bytes));
  return small;
}

std::string texel_text(const Texture& texture, uint32_t x, uint32_t y, uint32_t plane) {
  if (x >= texture.width || y >= texture.height) {
    return "";
  }
  const TexelLayout layout = texel_layout(texture.format);
  const TypeKind integer = layout.kind == ChannelKind::uint ? TypeKind::u32 : TypeKind::i32;
  const Type scalar = Store::basic(layout.is_integer() ? integer : TypeKind::f32);
  const Texel texel = texel_at(texture, x, y, plane);
  return numbers_text(Store::vector(scalar, layout.channels),
                      std::span(texel).first(layout.channels));
}

}  // namespace shadestep
