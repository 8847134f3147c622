#include "renderer/device/transfers.h"

#include <algorithm>
#include <cmath>

#include "compiler/tree/type.h"
#include "renderer/device/formats.h"
#include "renderer/device/rendering.h"
#include "renderer/job/copies.h"
#include "renderer/job/srgb.h"

namespace shadestep::vulkan {
namespace {

constexpr VkImageLayout general = VK_IMAGE_LAYOUT_GENERAL;

struct Region {
  VkImageSubresourceLayers layers;
  VkOffset3D offset;
  VkExtent3D extent;
};

// WebGPU's extent takes in whole blocks, and Vulkan's ends at the level's edge.
Region region_of(const Image& image, const TexelOrigin& at, const Extent& extent) {
  const bool has_slices = image.shape().dimension == TextureDimension::d3;
  const Extent size = level_extent(image.shape(), at.level);
  const auto [x, y, z] = at.origin;
  return {
      {aspects_of(aspect_format(image.format(), at.aspect)), at.level, has_slices ? 0 : z,
       has_slices ? 1 : extent[2]},
      {static_cast<int32_t>(x), static_cast<int32_t>(y), static_cast<int32_t>(has_slices ? z : 0)},
      {std::min(extent[0], size[0] - x), std::min(extent[1], size[1] - y),
       has_slices ? extent[2] : 1}};
}

VkBufferImageCopy rows_and_region(const RowsInBuffer& rows, const Image& image,
                                  const TexelOrigin& at, const Extent& extent) {
  const TexelLayout block = texel_layout(aspect_format(image.format(), at.aspect));
  const Region region = region_of(image, at, extent);
  return {rows.offset,
          rows.bytes_per_row / block.bytes * block.block_width,
          rows.rows_per_image * block.block_height,
          region.layers,
          region.offset,
          region.extent};
}

SharedBuffer buffer_for(CommandRecorder& recorder, TextureFormat format, const Extent& extent,
                        Memory memory) {
  return recorder.new_buffer(static_cast<uint64_t>(row_layout(format, extent).bytes), memory);
}

void copy_texels(CommandRecorder& recorder, const Image& from, const TexelOrigin& from_at,
                 const Image& to, const TexelOrigin& to_at, const Extent& extent) {
  // Vulkan has one extent for both sides, and keeps 1D images apart.
  const auto is_line = [](const Image& image) {
    return image.shape().dimension == TextureDimension::d1;
  };
  if (texel_layout(from.format()).is_compressed() || is_line(from) != is_line(to)) {
    const SharedBuffer between = buffer_for(recorder, from.format(), extent, Memory::device);
    copy_to_buffer(recorder, from, from_at, *between, {}, extent);
    copy_to_image(recorder, *between, {}, to, to_at, extent);
    return;
  }
  const Region source = region_of(from, from_at, extent);
  const Region destination = region_of(to, to_at, extent);
  const VkImageCopy copy{
      source.layers,
      source.offset,
      destination.layers,
      destination.offset,
      {extent[0], extent[1], std::max(source.extent.depth, destination.extent.depth)}};
  vkCmdCopyImage(recorder.next(), from.handle(), general, to.handle(), general, 1, &copy);
}

// The value that gives the same bits in a format that has sRGB where this one has none, or none
// where it has.
Texel for_twin(TextureFormat format, Texel value) {
  const bool encodes = texel_layout(format).srgb;
  for (double& c : std::span(value).first(3)) {
    c = encodes ? srgb_from_linear(c) : linear_from_srgb(c);
  }
  return value;
}

// Vulkan clears neither compressed blocks nor some of an image's slices.
void clear_by_copying(CommandRecorder& recorder, const Image& image, const TextureView& view,
                      const Texel& value) {
  const Texture part = shape_in_view(image.shape(), view);
  const TexelLayout layout = texel_layout(part.format);
  const SharedBuffer texels =
      buffer_for(recorder, part.format, planes_extent(part, 0), Memory::host);
  uint8_t* bytes = texels->bytes().data();
  encode_texel(part.format, layout.srgb ? for_twin(part.format, value) : value, bytes);
  for (uint64_t filled = layout.bytes; filled < texels->size(); filled *= 2) {
    std::copy_n(bytes, std::min(filled, texels->size() - filled), bytes + filled);
  }
  for (uint32_t level = 0; level < part.levels; ++level) {
    copy_to_image(recorder, *texels, {}, image,
                  {0, view.first_level + level, {0, 0, view.first_layer}},
                  planes_extent(part, level));
  }
}

}  // namespace

void record_copy(CommandRecorder& recorder, const Copy& copy, const Resources& resources) {
  const auto* from_rows = std::get_if<RowsInBuffer>(&copy.from);
  const auto* to_rows = std::get_if<RowsInBuffer>(&copy.to);
  const auto* from_at = std::get_if<TexelOrigin>(&copy.from);
  const auto* to_at = std::get_if<TexelOrigin>(&copy.to);
  if (from_rows != nullptr && to_rows != nullptr) {
    copy_bytes(recorder, *resources.buffers[from_rows->buffer], from_rows->offset,
               *resources.buffers[to_rows->buffer], to_rows->offset, copy.bytes);
  } else if (std::ranges::min(copy.extent) == 0) {
    return;
  } else if (from_rows != nullptr) {
    copy_to_image(recorder, *resources.buffers[from_rows->buffer], *from_rows,
                  *resources.images[to_at->texture], *to_at, copy.extent);
  } else if (to_rows != nullptr) {
    copy_to_buffer(recorder, *resources.images[from_at->texture], *from_at,
                   *resources.buffers[to_rows->buffer], *to_rows, copy.extent);
  } else {
    copy_texels(recorder, *resources.images[from_at->texture], *from_at,
                *resources.images[to_at->texture], *to_at, copy.extent);
  }
}

void record_clear(CommandRecorder& recorder, const Clear& clear, const Resources& resources) {
  if (clear.resource.kind == ResourceKind::texture) {
    clear_image(recorder, *resources.images[clear.resource.index], clear.view, clear.value);
    return;
  }
  const Buffer& buffer = *resources.buffers[clear.resource.index];
  if (const uint64_t size = clear.size.value_or(buffer.size() - clear.offset); size > 0) {
    vkCmdFillBuffer(recorder.next(), buffer.handle(), clear.offset, round_up(size, 4), 0);
  }
}

void write_bytes(CommandRecorder& recorder, std::span<const uint8_t> bytes, const Buffer& to) {
  constexpr size_t most_in_a_command = 65536;
  if (!bytes.empty() && bytes.size() <= most_in_a_command && bytes.size() % 4 == 0) {
    vkCmdUpdateBuffer(recorder.next(), to.handle(), 0, bytes.size(), bytes.data());
    return;
  }
  const SharedBuffer staged = recorder.new_buffer(bytes.size(), Memory::host);
  std::ranges::copy(bytes, staged->bytes().begin());
  copy_bytes(recorder, *staged, 0, to, 0, bytes.size());
}

SharedBuffer read_back(CommandRecorder& recorder, const Buffer& from, uint64_t offset,
                       uint64_t bytes) {
  SharedBuffer staged = recorder.new_buffer(bytes, Memory::host);
  copy_bytes(recorder, from, offset, *staged, 0, bytes);
  return staged;
}

void copy_bytes(CommandRecorder& recorder, const Buffer& from, uint64_t from_offset,
                const Buffer& to, uint64_t to_offset, uint64_t bytes) {
  if (bytes > 0) {
    const VkBufferCopy copy{from_offset, to_offset, bytes};
    vkCmdCopyBuffer(recorder.next(), from.handle(), to.handle(), 1, &copy);
  }
}

void copy_to_image(CommandRecorder& recorder, const Buffer& from, const RowsInBuffer& rows,
                   const Image& to, const TexelOrigin& at, const Extent& extent) {
  const VkBufferImageCopy copy = rows_and_region(rows, to, at, extent);
  vkCmdCopyBufferToImage(recorder.next(), from.handle(), to.handle(), general, 1, &copy);
}

void copy_to_buffer(CommandRecorder& recorder, const Image& from, const TexelOrigin& at,
                    const Buffer& to, const RowsInBuffer& rows, const Extent& extent) {
  const VkBufferImageCopy copy = rows_and_region(rows, from, at, extent);
  vkCmdCopyImageToBuffer(recorder.next(), from.handle(), general, to.handle(), 1, &copy);
}

void copy_whole(CommandRecorder& recorder, const Image& from, const Image& to) {
  for (uint32_t level = 0; level < from.shape().levels; ++level) {
    copy_texels(recorder, from, {0, level}, to, {0, level}, planes_extent(from.shape(), level));
  }
}

void convert(CommandRecorder& recorder, const Image& from, const TextureView& from_view,
             const Image& to, const TextureView& to_view) {
  const Texture part = shape_in_view(from.shape(), from_view);
  for (uint32_t level = 0; level < part.levels; ++level) {
    const auto [width, height, depth] = level_extent(part, level);
    const VkOffset3D end{static_cast<int32_t>(width), static_cast<int32_t>(height),
                         static_cast<int32_t>(depth)};
    for (uint32_t layer = 0; layer < part.layers; ++layer) {
      const VkImageBlit blit{
          {VK_IMAGE_ASPECT_COLOR_BIT, from_view.first_level + level, from_view.first_layer + layer,
           1},
          {{}, end},
          {VK_IMAGE_ASPECT_COLOR_BIT, to_view.first_level + level, to_view.first_layer + layer, 1},
          {{}, end}};
      vkCmdBlitImage(recorder.next(), from.handle(), general, to.handle(), general, 1, &blit,
                     VK_FILTER_NEAREST);
    }
  }
}

void clear_image(CommandRecorder& recorder, const Image& image, const TextureView& view,
                 const Texel& value) {
  const Texture part = shape_in_view(image.shape(), view);
  const TexelLayout layout = texel_layout(part.format);
  const VkImageSubresourceRange range = image.range(view);
  if (!layout.is_color()) {
    uint8_t stencil = 0;
    encode_texel(TextureFormat::stencil8, {value[1]}, &stencil);
    const VkClearDepthStencilValue both{layout.depth ? static_cast<float>(value[0]) : 0, stencil};
    vkCmdClearDepthStencilImage(recorder.next(), image.handle(), general, &both, 1, &range);
  } else if (layout.is_compressed() || image.shape().dimension == TextureDimension::d3) {
    clear_by_copying(recorder, image, view, value);
  } else {
    const VkClearColorValue color = clear_color(
        part.format, part.format == image.format() ? value : for_twin(part.format, value));
    vkCmdClearColorImage(recorder.next(), image.handle(), general, &color, 1, &range);
  }
}

Extent planes_extent(const Texture& shape, uint32_t level) {
  const auto [width, height, depth] = level_extent(shape, level);
  return {width, height, depth * shape.layers};
}

}  // namespace shadestep::vulkan
