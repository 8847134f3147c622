#include "renderer/history/address.h"

#include <fmt/core.h>

#include <algorithm>

#include "renderer/inputs/rows.h"
#include "renderer/job/copies.h"

namespace shadestep::history {
namespace {

// The part of a buffer's address that lies in these bytes, counted from their start.
std::optional<ResourceAddress> overlap(ResourceAddress address, uint32_t buffer, uint64_t first,
                                       std::optional<uint64_t> size) {
  const uint64_t begin = std::max(address.offset, first);
  const uint64_t end = std::min(address.offset + address.size, size ? first + *size : UINT64_MAX);
  if (address.resource != ResourceId{ResourceKind::buffer, buffer} || begin >= end) {
    return std::nullopt;
  }
  address.offset = begin - first;
  address.size = end - begin;
  return address;
}

bool is_in_view(const Job& job, const ResourceAddress& address, const TextureView& view) {
  const Texture part = shape_in_view(job.textures[address.resource.index], view);
  return address.level - view.first_level < part.levels &&
         address.texel[2] - view.first_layer < part.layers * part.depth;
}

// How a copy lays out its texels in a buffer.
struct TexelPacking {
  TexelPacking(const Job& job, const Copy& copy, const TexelOrigin& origin,
               const RowsInBuffer& buffer) {
    const TextureFormat format = aspect_format(job.textures[origin.texture].format, origin.aspect);
    block = texel_layout(format);
    rows = row_layout(format, copy.extent, buffer);
  }

  uint64_t offset_of(const std::array<uint32_t, 3>& texel) const {
    return (texel[2] * rows.rows_per_image + texel[1] / block.block_height) * rows.bytes_per_row +
           uint64_t{texel[0]} / block.block_width * block.bytes;
  }

  std::array<uint32_t, 3> texel_of(uint64_t offset) const {
    const uint64_t row = offset / rows.bytes_per_row;
    return {static_cast<uint32_t>(offset % rows.bytes_per_row / block.bytes * block.block_width),
            static_cast<uint32_t>(row % rows.rows_per_image * block.block_height),
            static_cast<uint32_t>(row / rows.rows_per_image)};
  }

  TexelLayout block;
  RowLayout rows;
};

// Counted from the copy's corner, and perhaps outside its extent.
std::optional<std::array<uint32_t, 3>> texel_in_copy(const Job& job, const ResourceAddress& address,
                                                     const Copy& copy) {
  if (const auto* to = std::get_if<RowsInBuffer>(&copy.to)) {
    const TexelPacking packing(job, copy, std::get<TexelOrigin>(copy.from), *to);
    const auto part =
        overlap(address, to->buffer, to->offset, static_cast<uint64_t>(packing.rows.bytes));
    return part ? std::optional(packing.texel_of(part->offset)) : std::nullopt;
  }
  const auto& to = std::get<TexelOrigin>(copy.to);
  if (address.resource != ResourceId{ResourceKind::texture, to.texture} ||
      address.level != to.level) {
    return std::nullopt;
  }
  std::array<uint32_t, 3> texel{};
  std::ranges::transform(address.texel, to.origin, texel.begin(), std::minus{});
  return texel;
}

}  // namespace

Outcome<ResourceAddress> find_element(const Frame& frame, std::string_view path) {
  // A call's own buffer has a dot in its name, so the longest name that fits is taken.
  for (size_t length = path.size(); length > 0; --length) {
    const std::string name(path.substr(0, length));
    const std::optional<ResourceId> buffer = frame.find(name);
    if (!buffer || buffer->kind != ResourceKind::buffer ||
        (length < path.size() && path[length] != '.' && path[length] != '[')) {
      continue;
    }
    const Type declared = frame.type_of(*buffer);
    const uint64_t bytes = frame.job.buffers[buffer->index].size();
    if (!declared) {
      return Failure(FailureKind::usage,
                     fmt::format("no shader binds '{}' whole, so it has no elements", name));
    }
    const std::vector<BufferRow> rows = BufferRows(name, declared, bytes).find(path);
    if (rows.empty() || path.find("[]") != std::string_view::npos) {
      return Failure(FailureKind::usage,
                     fmt::format("'{}' is not one element of '{}', which is {} in {} bytes", path,
                                 name, declared.name(), bytes));
    }
    return ResourceAddress{
        .resource = *buffer,
        .offset = rows.front().offset,
        .size = rows.back().offset + rows.back().type.size() - rows.front().offset};
  }
  return Failure(FailureKind::usage,
                 fmt::format("'{}' is in no buffer of the frame; `shadestep calls` lists what its "
                             "calls write",
                             path));
}

std::optional<Failure> check_address(const Frame& frame, const ResourceAddress& address) {
  const std::string& name = frame.name_of(address.resource);
  if (!address.is_texel()) {
    const bool fits =
        address.offset + address.size <= frame.job.buffers[address.resource.index].size();
    return fits ? std::nullopt
                : std::optional(
                      Failure(FailureKind::usage, fmt::format("'{}' ends before that", name)));
  }
  const Texture& texture = frame.job.textures[address.resource.index];
  if (address.level >= texture.levels) {
    return Failure(FailureKind::usage, fmt::format("'{}' has no level {}", name, address.level));
  }
  const auto [width, height, depth] = level_extent(texture, address.level);
  const auto [x, y, layer] = address.texel;
  if (layer >= depth * texture.layers) {
    return Failure(FailureKind::usage, fmt::format("'{}' has no layer {}", name, layer));
  }
  if (x >= width || y >= height) {
    return Failure(
        FailureKind::usage,
        fmt::format("pixel {}, {} is outside the {} x {} picture '{}'", x, y, width, height, name));
  }
  return std::nullopt;
}

Look look_at(const Job& job, const ResourceAddress& address, uint32_t after) {
  Look look{{address.resource, after}};
  if (address.is_texel()) {
    if (job.textures[address.resource.index].dimension != TextureDimension::d1) {
      look.view = Attachment{.level = address.level, .layer = address.texel[2]}.view();
    }
    look.area = {address.texel[0], address.texel[1], 1, 1};
  }
  return look;
}

bool is_in(const ResourceAddress& address, const Attachment& attachment) {
  return address.resource == ResourceId{ResourceKind::texture, attachment.texture} &&
         address.level == attachment.level && address.texel[2] == attachment.layer;
}

bool is_cleared_by(const Job& job, const ResourceAddress& address, const Clear& clear) {
  return address.resource == clear.resource &&
         (address.is_texel()
              ? is_in_view(job, address, clear.view)
              : overlap(address, clear.resource.index, clear.offset, clear.size).has_value());
}

std::optional<ResourceAddress> source_of(const Job& job, const ResourceAddress& address,
                                         const Copy& copy) {
  const auto* from = std::get_if<RowsInBuffer>(&copy.from);
  if (const auto* to = std::get_if<RowsInBuffer>(&copy.to); to != nullptr && from != nullptr) {
    std::optional<ResourceAddress> part = overlap(address, to->buffer, to->offset, copy.bytes);
    if (part) {
      part->resource.index = from->buffer;
      part->offset += from->offset;
    }
    return part;
  }
  std::optional<std::array<uint32_t, 3>> texel = texel_in_copy(job, address, copy);
  if (!texel || !std::ranges::equal(*texel, copy.extent, std::less{})) {
    return std::nullopt;
  }
  if (from != nullptr) {
    const TexelPacking packing(job, copy, std::get<TexelOrigin>(copy.to), *from);
    return ResourceAddress{.resource = {ResourceKind::buffer, from->buffer},
                           .offset = from->offset + packing.offset_of(*texel),
                           .size = packing.block.bytes};
  }
  const auto& origin = std::get<TexelOrigin>(copy.from);
  std::ranges::transform(*texel, origin.origin, texel->begin(), std::plus{});
  return ResourceAddress{{ResourceKind::texture, origin.texture}, *texel, origin.level};
}

std::optional<std::array<uint32_t, 3>> as_bound(const Job& job, const ResourceAddress& address,
                                                const JobBinding& binding) {
  if (!is_writable(binding.kind) || binding.id() != address.resource) {
    return std::nullopt;
  }
  if (address.is_texel()) {
    const auto [x, y, layer] = address.texel;
    return address.level == binding.view.first_level && is_in_view(job, address, binding.view)
               ? std::optional(std::array{x, y, layer - binding.view.first_layer})
               : std::nullopt;
  }
  const std::optional<ResourceAddress> part =
      overlap(address, binding.resource, binding.offset, binding.size);
  return part ? std::optional(std::array{static_cast<uint32_t>(part->offset),
                                         static_cast<uint32_t>(part->offset + part->size), 0U})
              : std::nullopt;
}

}  // namespace shadestep::history
