#include "renderer/frame/transfers.h"

#include <fmt/format.h>

#include "renderer/frame/wires.h"

namespace shadestep::building {
namespace {

// One end of a copy.
struct CopyEnd {
  std::variant<RowsInBuffer, TexelOrigin> place;
  uint64_t bytes = 0;
  std::optional<Texture> shape;
  std::array<uint32_t, 3> extent{1, 1, 1};
};

CopyEnd end_of(const CallOutline& call, std::string_view key, const Wire& wire, const Job& job,
               ResourceId resource, uint64_t alignment) {
  if (resource.kind == ResourceKind::buffer) {
    const ByteRange range =
        range_of(call, key, wire, job.buffers[resource.index].size(), alignment, 4);
    return {RowsInBuffer{resource.index, range.offset}, range.size};
  }
  const Texture& texture = job.textures[resource.index];
  const TextureView view = view_of(call, key, wire, texture);
  const Texture shape = shape_in_view(texture, view);
  return {TexelOrigin{resource.index, view.first_level, {0, 0, view.first_layer}, view.aspect},
          level_offset(shape, 1),
          shape,
          {shape.width, shape.height, shape.depth * shape.layers}};
}

void check_textures(const CallOutline& call, const CopyEnd& from, const CopyEnd& to) {
  const auto fail = [&](const auto& ours, const auto& theirs) {
    call.fail("to", fmt::format("'{}' has {}, and '{}' has {}", call.choice->copy->resource, ours,
                                call.choice->to->resource, theirs));
  };
  if (with_srgb(from.shape->format, false) != with_srgb(to.shape->format, false)) {
    fail(fmt::format("the format {}", spelling(from.shape->format)), spelling(to.shape->format));
  }
  if (from.shape->samples != to.shape->samples) {
    fail(fmt::format("{} samples", from.shape->samples), to.shape->samples);
  }
  for (size_t axis = 0; axis < 3; ++axis) {
    if (from.extent[axis] > to.extent[axis]) {
      fail(fmt::format("{} texels", fmt::join(from.extent, " x ")),
           fmt::format("room for {}", fmt::join(to.extent, " x ")));
    }
  }
}

}  // namespace

Copy copy_of(const CallOutline& call, const Job& job, ResourceId from_id, ResourceId to_id) {
  uint64_t alignment = 4;
  for (const ResourceId id : {from_id, to_id}) {
    if (id.kind == ResourceKind::texture) {
      alignment = std::max<uint64_t>(4, texel_layout(job.textures[id.index].format).bytes);
    }
  }
  const CopyEnd from = end_of(call, "copy", *call.choice->copy, job, from_id, alignment);
  const CopyEnd to = end_of(call, "to", *call.choice->to, job, to_id, alignment);
  if (from_id == to_id && (!from.shape || from.place == to.place)) {
    call.fail("to", fmt::format("'{}' cannot be copied onto itself", call.choice->to->resource));
  }
  const CopyEnd& measure = to.shape && !from.shape ? to : from;
  if (from.shape && to.shape) {
    check_textures(call, from, to);
  } else if (measure.bytes > std::min(from.bytes, to.bytes)) {
    const bool to_is_short = &measure == &from;
    call.fail(to_is_short ? "to" : "copy",
              fmt::format("the copy is of {} bytes, and '{}' has only {}", measure.bytes,
                          (to_is_short ? call.choice->to : call.choice->copy)->resource,
                          std::min(from.bytes, to.bytes)));
  } else if (!measure.shape && measure.bytes % 4 != 0) {
    call.fail("copy", fmt::format("the size is {}, and must be a multiple of 4", measure.bytes));
  }
  return {from.place, to.place, measure.shape ? 0 : measure.bytes, measure.extent};
}

Clear clear_of(const CallOutline& call, const Job& job, ResourceId resource) {
  const TargetWire& wire = *call.choice->clear;
  if (resource.kind == ResourceKind::texture) {
    const Texture& texture = job.textures[resource.index];
    const Texel usual{texel_layout(texture.format).depth ? 1.0 : 0.0};
    return {.resource = resource,
            .view = view_of(call, "clear", wire, texture),
            .value = wire.clear.value_or(usual)};
  }
  const ByteRange range = range_of(call, "clear", wire, job.buffers[resource.index].size(), 4, 4);
  if (range.size % 4 != 0) {
    call.fail("clear", fmt::format("the size is {}, and must be a multiple of 4", range.size));
  }
  if (wire.clear.value_or(Texel{}) != Texel{}) {
    call.fail("clear", fmt::format("'{}' is a buffer, so it is cleared to zeros", wire.resource));
  }
  return {resource, wire.offset, wire.size};
}

}  // namespace shadestep::building
