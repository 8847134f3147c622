// What a job has the device do: draws, dispatches, copies and clears. Each refers to the job's
// resources by their indices.

#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "compiler/target/options.h"
#include "renderer/job/draw_state.h"

namespace shadestep {

enum class ResourceKind : uint8_t { buffer, texture, sampler };

struct ResourceId {
  ResourceKind kind = ResourceKind::buffer;
  uint32_t index = 0;

  auto operator<=>(const ResourceId&) const = default;
};

enum class BindingKind : uint8_t {
  uniform_buffer,
  read_only_buffer,  // A storage buffer that is not read back.
  writable_buffer,
  sampled_texture,    // Depth and multisampled ones too.
  read_only_texture,  // A storage texture that is not read back.
  writable_texture,
  sampler,
};

constexpr bool is_buffer(BindingKind kind) { return kind <= BindingKind::writable_buffer; }
constexpr bool is_texture(BindingKind kind) {
  return !is_buffer(kind) && kind != BindingKind::sampler;
}
constexpr bool is_writable(BindingKind kind) {
  return kind == BindingKind::writable_buffer || kind == BindingKind::writable_texture;
}
constexpr ResourceKind resource_kind(BindingKind kind) {
  return is_buffer(kind)    ? ResourceKind::buffer
         : is_texture(kind) ? ResourceKind::texture
                            : ResourceKind::sampler;
}

// The group is the descriptor set. A binding that no stage declares does no harm.
struct JobBinding {
  BindingPoint point;
  BindingKind kind = BindingKind::uniform_buffer;
  uint32_t resource = 0;         // In the job's buffers, textures or samplers.
  uint64_t offset = 0;           // In a buffer, with any dynamic offset added.
  std::optional<uint64_t> size;  // The rest of the buffer if there is none.
  TextureView view;              // A storage texture has only the view's first level.

  ResourceId id() const { return {resource_kind(kind), resource}; }
  bool operator==(const JobBinding&) const = default;
};

// How a binary's loops are guarded. The names are those of compiler/guards.
struct LoopGuard {
  BindingPoint status;
  uint32_t budget = 0;
  bool hurries = false;
  bool can_be_tried = false;

  bool operator==(const LoopGuard&) const = default;
};

struct StageCode {
  Blob spirv;  // Blob::of(words)
  // Needed only where the binary has several entry points for the stage.
  std::string entry;
  std::optional<LoopGuard> loops;  // None if it has none, or they report nothing.

  bool operator==(const StageCode&) const = default;
};

struct BufferOffset {
  uint32_t buffer = 0;
  uint64_t offset = 0;

  bool operator==(const BufferOffset&) const = default;
};

struct Dispatch {
  StageCode compute;
  std::vector<JobBinding> bindings;
  std::vector<uint8_t> immediates;
  std::array<uint32_t, 3> workgroups{1, 1, 1};
  uint64_t workgroup_bytes = 0;  // Checked against the device's limit.
  uint32_t subgroup_size = 0;    // From @subgroup_size; 0 for the device's own.
  // Three counts, in place of `workgroups`. If one is past the device's limit, nothing runs.
  std::optional<BufferOffset> indirect;

  bool operator==(const Dispatch&) const = default;
};

// Its targets all have one size and one number of samples, and there is at least one.
struct Draw {
  StageCode vertex;    // A draw with no vertices needs none: it only clears, resolves and stores.
  StageCode fragment;  // With no SPIR-V, only depth and stencil are drawn.
  std::vector<JobBinding> bindings;
  std::vector<uint8_t> immediates;  // One block for both stages.

  std::vector<VertexBuffer> vertex_buffers;
  std::optional<IndexBuffer> indices;
  uint32_t vertex_count = 3;  // With an index buffer, these two count indices.
  uint32_t first_vertex = 0;
  uint32_t instance_count = 1;
  uint32_t first_instance = 0;
  // In place of those four and the base vertex. If the indices would run out, nothing is drawn.
  std::optional<BufferOffset> indirect;

  Topology topology = Topology::triangle_list;
  CullMode cull = CullMode::none;
  FrontFace front_face = FrontFace::ccw;
  bool unclipped_depth = false;
  bool alpha_to_coverage = false;
  uint32_t sample_mask = ~0U;

  std::optional<Viewport> viewport;  // The whole target if there is none.
  std::optional<Area> scissor;
  float min_depth = 0;
  float max_depth = 1;
  std::array<float, 4> blend_constant{};
  std::vector<ColorTarget> colors;
  std::optional<DepthTarget> depth;

  bool has_vertices() const { return indirect || (vertex_count > 0 && instance_count > 0); }
  bool operator==(const Draw&) const = default;
};

struct TexelOrigin {
  uint32_t texture = 0;
  uint32_t level = 0;
  std::array<uint32_t, 3> origin{};  // The third is the layer or the slice.
  Aspect aspect = Aspect::all;

  bool operator==(const TexelOrigin&) const = default;
};

// The rows are of blocks. A count of 0 means that there is no padding.
struct RowsInBuffer {
  uint32_t buffer = 0;
  uint64_t offset = 0;
  uint32_t bytes_per_row = 0;
  uint32_t rows_per_image = 0;

  bool operator==(const RowsInBuffer&) const = default;
};

struct Copy {
  std::variant<RowsInBuffer, TexelOrigin> from;
  std::variant<RowsInBuffer, TexelOrigin> to;
  uint64_t bytes = 0;                       // Between two buffers.
  std::array<uint32_t, 3> extent{1, 1, 1};  // Otherwise. In texels, of whole blocks.

  bool operator==(const Copy&) const = default;
};

// A range of a buffer to zeros, or a view of a texture to a value. As in a target's clear, a colour
// is linear. Depth is the first of the value, and stencil the second.
struct Clear {
  ResourceId resource;
  uint64_t offset = 0;
  std::optional<uint64_t> size;
  TextureView view;
  Texel value{};

  bool operator==(const Clear&) const = default;
};

using JobCall = std::variant<Draw, Dispatch, Copy, Clear>;

// Empty for a copy or a clear.
std::span<const JobBinding> bindings_of(const JobCall& call);

}  // namespace shadestep
