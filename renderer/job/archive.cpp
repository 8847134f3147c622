#include "renderer/job/archive.h"

#include <algorithm>

#include "renderer/job/device_info.h"
#include "renderer/job/job.h"

namespace shadestep {

Archive Archive::for_writing(BlobTable* known) {
  Archive archive;
  archive.lasting_table_ = known;
  return archive;
}

Archive Archive::for_reading(std::span<const uint8_t> bytes, BlobTable* known) {
  Archive archive = for_writing(known);
  archive.reading_ = true;
  archive.input_ = bytes;
  return archive;
}

void Archive::transfer_bytes(void* bytes, size_t size) {
  auto* first = static_cast<uint8_t*>(bytes);
  if (!reading_) {
    output_.insert(output_.end(), first, first + size);
    return;
  }
  if (size > input_.size()) {
    throw MalformedArchive("it ends too early");
  }
  std::copy_n(input_.data(), size, first);
  input_ = input_.subspan(size);
}

// Everything takes at least a byte, so a damaged count cannot ask for more than there is.
size_t Archive::transfer_count(size_t count) {
  uint64_t wide = count;
  transfer(wide);
  if (reading_ && wide > input_.size()) {
    throw MalformedArchive("it ends too early");
  }
  return wide;
}

void Archive::transfer(bool& value) {
  uint8_t byte = value ? 1 : 0;
  transfer(byte);
  if (reading_) {
    value = byte != 0;
  }
}

void Archive::transfer(std::string& text) {
  const size_t size = transfer_count(text.size());
  if (reading_) {
    text.resize(size);
  }
  transfer_bytes(text.data(), size);
}

void Archive::transfer(Blob& blob) {
  BlobTable& table = lasting_table_ != nullptr ? *lasting_table_ : own_table_;
  uint32_t number = reading_ ? 0 : table.use(blob).value_or(table.next_number());
  transfer(number);
  if (number == table.next_number()) {
    const size_t size = transfer_count(blob.size());
    if (reading_) {
      blob = Blob::of(input_.first(size));
      input_ = input_.subspan(size);
    } else {
      output_.insert(output_.end(), blob.data(), blob.data() + size);
    }
    table.add(blob);
  } else if (reading_) {
    const Blob* known = table.find(number);
    if (known == nullptr) {
      throw MalformedArchive("it refers to data that it does not hold");
    }
    blob = *known;
  }
}

// The archive finds these by their argument, so they stand in its namespace.

void fields(Archive& archive, Area& x) { archive(x.x, x.y, x.width, x.height); }

void fields(Archive& archive, TextureView& x) {
  archive(x.dimension, x.format, x.aspect, x.first_level, x.levels, x.first_layer, x.layers);
}

void fields(Archive& archive, Texture& x) {
  archive(x.dimension, x.format, x.linear, x.width, x.height, x.depth, x.layers, x.levels,
          x.samples, x.texels);
}

void fields(Archive& archive, Sampler& x) {
  archive(x.magnify, x.minify, x.mipmap, x.address, x.min_level, x.max_level, x.anisotropy,
          x.comparison);
}

void fields(Archive& archive, ResourceId& x) { archive(x.kind, x.index); }

static void fields(Archive& archive, JobBinding& x) {
  archive(x.point.group, x.point.binding, x.kind, x.resource, x.offset, x.size, x.view);
}

static void fields(Archive& archive, LoopGuard& x) {
  archive(x.status.group, x.status.binding, x.budget, x.hurries, x.can_be_tried);
}

static void fields(Archive& archive, StageCode& x) { archive(x.spirv, x.entry, x.loops); }

static void fields(Archive& archive, BufferOffset& x) { archive(x.buffer, x.offset); }

void fields(Archive& archive, Dispatch& x) {
  archive(x.compute, x.bindings, x.immediates, x.workgroups, x.workgroup_bytes, x.subgroup_size,
          x.indirect);
}

static void fields(Archive& archive, VertexAttribute& x) {
  archive(x.location, x.offset, x.format);
}

static void fields(Archive& archive, VertexBuffer& x) {
  archive(x.buffer, x.offset, x.stride, x.per_instance, x.attributes);
}

static void fields(Archive& archive, IndexBuffer& x) {
  archive(x.buffer, x.offset, x.base_vertex, x.format);
}

static void fields(Archive& archive, BlendComponent& x) {
  archive(x.source, x.destination, x.operation);
}

static void fields(Archive& archive, Blend& x) { archive(x.color, x.alpha); }

static void fields(Archive& archive, Attachment& x) {
  archive(x.texture, x.level, x.layer, x.format);
}

static void fields(Archive& archive, ColorTarget& x) {
  archive(x.location, x.attachment, x.resolve, x.clear, x.store, x.blend, x.write_mask);
}

static void fields(Archive& archive, StencilFace& x) {
  archive(x.comparison, x.fail, x.depth_fail, x.pass);
}

static void fields(Archive& archive, StencilState& x) {
  archive(x.clear, x.store, x.front, x.back, x.read_mask, x.write_mask, x.reference);
}

static void fields(Archive& archive, DepthTarget& x) {
  archive(x.attachment, x.resolve, x.clear, x.store, x.comparison, x.write);
  archive(x.bias.constant, x.bias.slope, x.bias.clamp, x.stencil);
}

static void fields(Archive& archive, Viewport& x) { archive(x.x, x.y, x.width, x.height); }

void fields(Archive& archive, Draw& x) {
  archive(x.vertex, x.fragment, x.bindings, x.immediates, x.vertex_buffers, x.indices);
  archive(x.vertex_count, x.first_vertex, x.instance_count, x.first_instance, x.indirect);
  archive(x.topology, x.cull, x.front_face, x.unclipped_depth, x.alpha_to_coverage, x.sample_mask);
  archive(x.viewport, x.scissor, x.min_depth, x.max_depth, x.blend_constant, x.colors, x.depth);
}

static void fields(Archive& archive, TexelOrigin& x) {
  archive(x.texture, x.level, x.origin, x.aspect);
}

static void fields(Archive& archive, RowsInBuffer& x) {
  archive(x.buffer, x.offset, x.bytes_per_row, x.rows_per_image);
}

void fields(Archive& archive, Copy& x) { archive(x.from, x.to, x.bytes, x.extent); }

void fields(Archive& archive, Clear& x) { archive(x.resource, x.offset, x.size, x.view, x.value); }

void fields(Archive& archive, DrawStatistics& x) {
  archive(x.primitives, x.unclipped_primitives, x.fragments, x.samples_passed);
}

void fields(Archive& archive, Job& job) {
  archive(job.buffers, job.textures, job.samplers, job.calls);
}

void fields(Archive& archive, Result& result) {
  archive(result.buffers, result.textures, result.statistics, result.milliseconds);
}

void fields(Archive& archive, DeviceInfo& device) {
  archive(device.index, device.name, device.kind, device.driver, device.vulkan_version);
  archive(device.unusable, device.loop_limit, device.vertex_stores, device.fragment_stores);
  archive(device.immediate_bytes, device.bind_groups, device.features, device.limits);
  archive(device.only_compiles);
}

}  // namespace shadestep
