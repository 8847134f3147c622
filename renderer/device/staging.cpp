#include "renderer/device/staging.h"

#include <algorithm>
#include <cstring>

#include "renderer/device/samples.h"
#include "renderer/device/transfers.h"
#include "renderer/job/whole_texture.h"

namespace shadestep::vulkan {
namespace {

// Each is copied on its own.
std::vector<Aspect> separate_aspects(TextureFormat format) {
  const TexelLayout layout = texel_layout(format);
  if (layout.depth && layout.stencil) {
    return {Aspect::depth_only, Aspect::stencil_only};
  }
  return {layout.depth ? Aspect::depth_only : layout.stencil ? Aspect::stencil_only : Aspect::all};
}

std::span<const uint8_t> level_bytes(const Texture& texture, uint32_t level) {
  const uint64_t first = level_offset(texture, level);
  return texture.texels.bytes().subspan(first, level_offset(texture, level + 1) - first);
}

// One that loses nothing.
TextureFormat decompressed_format(TextureFormat format) {
  const TexelLayout layout = texel_layout(format);
  return layout.srgb            ? TextureFormat::rgba8unorm_srgb
         : layout.channels == 1 ? TextureFormat::r32float
         : layout.channels == 2 ? TextureFormat::rg32float
                                : TextureFormat::rgba32float;
}

// Gives the view's levels, with all their layers or slices.
SharedImage decompress(CommandRecorder& recorder, const Image& image, uint32_t first_level,
                       uint32_t levels) {
  const TextureView view{.first_level = first_level, .levels = levels};
  Texture shape = shape_in_view(image.shape(), view);
  shape.format = decompressed_format(shape.format);
  SharedImage texels = recorder.new_image(shape);
  convert(recorder, image, view, *texels, {});
  return texels;
}

}  // namespace

void upload(CommandRecorder& recorder, const Texture& texture, const SharedImage& image) {
  const bool multisampled = texture.samples > 1;
  for (const Aspect aspect : separate_aspects(texture.format)) {
    const Texture part = texture_in_view(texture, {.aspect = aspect});
    const SharedImage to = multisampled ? new_layers_for(recorder, texture, aspect) : image;
    for (uint32_t level = 0; level < texture.levels; ++level) {
      const SharedBuffer staged =
          recorder.new_buffer(level_bytes(part, level).size(), Memory::host);
      std::ranges::copy(level_bytes(part, level), staged->bytes().begin());
      copy_to_image(recorder, *staged, {}, *to, {0, level, {}, aspect},
                    planes_extent(to->shape(), level));
    }
    if (multisampled) {
      layers_to_samples(recorder, to, image, aspect);
    }
  }
}

Download::Download(CommandRecorder& recorder, const Texture& texture, SharedImage image,
                   const Look& look)
    : shape_(shape_in_view(texture, look.view)) {
  TextureView view = look.view;
  const bool is_partial = look.area || look.longest_side != 0;
  shape_.levels = is_partial ? 1 : shape_.levels;
  if (texel_layout(shape_.format).is_compressed() && (is_partial || look.decompress)) {
    if (!image) {
      image = recorder.new_image(texture);
      clear_image(recorder, *image);
    }
    image = decompress(recorder, *image, std::exchange(view.first_level, 0), shape_.levels);
    shape_.format = image->format();
  }
  const Area area = look.area.value_or(Area{0, 0, shape_.width, shape_.height});
  shape_.width = area.width;
  shape_.height = area.height;
  if (shape_.layers > 1 && area.width != area.height) {
    shape_.dimension = TextureDimension::d2_array;  // Its faces make no cube.
  }
  if (look.longest_side != 0) {
    every_ = (std::max(area.width, area.height) - 1) / look.longest_side + 1;
  }
  if (image) {
    add_pieces(recorder, image, view, area);
  }
}

void Download::add_pieces(CommandRecorder& recorder, const SharedImage& image,
                          const TextureView& view, const Area& area) {
  for (const Aspect aspect : separate_aspects(shape_.format)) {
    SharedImage from = image;
    if (shape_.samples > 1) {
      from = new_layers_for(recorder, image->shape(), aspect);
      samples_to_layers(recorder, image, aspect, from);
    }
    Texture part = shape_;
    part.format = aspect_format(part.format, aspect);
    for (uint32_t level = 0; level < part.levels; ++level) {
      Extent extent = planes_extent(part, level);
      extent[2] *= part.samples;
      pieces_.push_back(
          {level, aspect,
           recorder.new_buffer(level_offset(part, level + 1) - level_offset(part, level),
                               Memory::host)});
      copy_to_buffer(recorder, *from,
                     {0, view.first_level + level, {area.x, area.y, view.first_layer}, aspect},
                     *pieces_.back().texels, {}, extent);
    }
  }
}

Texture Download::read() const {
  Texture seen = shape_;
  seen.width = (shape_.width - 1) / every_ + 1;
  seen.height = (shape_.height - 1) / every_ + 1;
  if (!pieces_.empty()) {
    std::vector<uint8_t> bytes(total_bytes(seen));
    for (const Piece& piece : pieces_) {
      read_piece(piece, seen, bytes.data() + level_offset(seen, piece.level));
    }
    seen.texels = Blob(std::move(bytes));
  }
  return seen;
}

void Download::read_piece(const Piece& piece, const Texture& seen, uint8_t* to) const {
  const uint8_t* from = piece.texels->bytes().data();
  const size_t stride = texel_layout(seen.format).bytes;
  const size_t size = texel_layout(aspect_format(seen.format, piece.aspect)).bytes;
  if (every_ == 1 && size == stride) {
    std::memcpy(to, from, piece.texels->size());
    return;
  }
  to += size != stride && piece.aspect == Aspect::stencil_only ? sizeof(float) : 0;
  const auto [width, height, planes] = planes_extent(shape_, piece.level);
  for (size_t plane = 0; plane < size_t{planes} * seen.samples; ++plane) {
    for (size_t y = 0; y < height; y += every_) {
      for (size_t x = 0; x < width; x += every_, to += stride) {
        std::memcpy(to, from + ((plane * height + y) * width + x) * size, size);
      }
    }
  }
}

}  // namespace shadestep::vulkan
