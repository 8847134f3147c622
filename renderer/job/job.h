// One run on a device, and what came of it, as plain data. A job holds all of its inputs, so it can
// go to another process or into a file, and nothing carries over from one job to the next.
//
// Coordinates are WebGPU's: clip space has Y up and depth from 0 to 1, and pixel 0, 0 is top left.

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compiler/target/options.h"
#include "renderer/job/texture.h"

namespace shadestep {

enum class Filter : uint8_t { nearest, linear };
enum class AddressMode : uint8_t { repeat, mirror_repeat, clamp_to_edge };
enum class Comparison : uint8_t {
  never,
  less,
  equal,
  less_equal,
  greater,
  not_equal,
  greater_equal,
  always,
};

// It filters as nearest beside a texture whose format the device cannot filter.
struct Sampler {
  Filter magnify = Filter::linear;
  Filter minify = Filter::linear;
  Filter mipmap = Filter::linear;
  std::array<AddressMode, 3> address{};
  float min_level = 0;
  float max_level = 32;
  uint32_t anisotropy = 1;
  std::optional<Comparison> comparison;

  bool operator==(const Sampler&) const = default;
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

// The group is the descriptor set. A binding that no stage declares does no harm.
struct JobBinding {
  BindingPoint point;
  BindingKind kind = BindingKind::uniform_buffer;
  uint32_t resource = 0;  // In the job's buffers, textures or samplers.

  bool operator==(const JobBinding&) const = default;
};

struct StageCode {
  Blob spirv;  // Blob::of(words)
  // Needed only where the binary has several entry points for the stage.
  std::string entry;

  bool operator==(const StageCode&) const = default;
};

struct Dispatch {
  StageCode compute;
  std::vector<JobBinding> bindings;
  std::vector<uint8_t> immediates;
  std::array<uint32_t, 3> workgroups{1, 1, 1};
  uint64_t workgroup_bytes = 0;  // Checked against the device's limit.
  uint32_t subgroup_size = 0;    // From @subgroup_size; 0 for the device's own.

  bool operator==(const Dispatch&) const = default;
};

enum class VertexScalar : uint8_t { f32, i32, u32, f16 };

struct VertexAttribute {
  uint32_t location = 0;
  uint32_t offset = 0;
  VertexScalar scalar = VertexScalar::f32;
  uint32_t components = 4;

  bool operator==(const VertexAttribute&) const = default;
};

struct VertexBuffer {
  uint32_t buffer = 0;  // In the job's buffers.
  uint64_t offset = 0;
  uint32_t stride = 0;
  bool per_instance = false;
  std::vector<VertexAttribute> attributes;

  bool operator==(const VertexBuffer&) const = default;
};

// Of 32-bit indices.
struct IndexBuffer {
  uint32_t buffer = 0;
  uint64_t offset = 0;
  int32_t base_vertex = 0;

  bool operator==(const IndexBuffer&) const = default;
};

enum class Topology : uint8_t { point_list, line_list, line_strip, triangle_list, triangle_strip };
enum class CullMode : uint8_t { none, front, back };
enum class FrontFace : uint8_t { ccw, cw };

enum class BlendFactor : uint8_t {
  zero,
  one,
  src,
  one_minus_src,
  dst,
  one_minus_dst,
  src_alpha,
  one_minus_src_alpha,
  dst_alpha,
  one_minus_dst_alpha,
  src1,
  one_minus_src1,
  src1_alpha,
  one_minus_src1_alpha,
};
enum class BlendOperation : uint8_t { add, subtract, reverse_subtract, min, max };

struct BlendComponent {
  BlendFactor source = BlendFactor::one;
  BlendFactor destination = BlendFactor::zero;
  BlendOperation operation = BlendOperation::add;

  bool operator==(const BlendComponent&) const = default;
};

struct Blend {
  BlendComponent color;
  BlendComponent alpha;

  bool operator==(const Blend&) const = default;
};

struct ColorTarget {
  uint32_t location = 0;
  TexelFormat format = TexelFormat::rgba32float;
  Encoding encoding = Encoding::plain;
  Texel clear{};
  std::optional<Blend> blend;
  // How many channels the shader writes. The others keep their clear value.
  uint32_t channels = 4;

  bool operator==(const ColorTarget&) const = default;
};

struct DepthTarget {
  float clear = 1;
  Comparison comparison = Comparison::less_equal;
  bool write = true;

  bool operator==(const DepthTarget&) const = default;
};

// In pixels from the top left. It may reach beyond the targets, which then scissor it.
struct Viewport {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;

  bool operator==(const Viewport&) const = default;
};

// Whole pixels, within the targets.
struct Area {
  uint32_t x = 0;
  uint32_t y = 0;
  uint32_t width = 0;
  uint32_t height = 0;

  bool operator==(const Area&) const = default;
};

struct Draw {
  StageCode vertex;
  StageCode fragment;  // With no SPIR-V, only depth is drawn.
  std::vector<JobBinding> bindings;
  std::vector<uint8_t> immediates;  // One block for both stages.

  std::vector<VertexBuffer> vertex_buffers;
  std::optional<IndexBuffer> indices;
  uint32_t vertex_count = 3;  // With an index buffer, these two count indices.
  uint32_t first_vertex = 0;
  uint32_t instance_count = 1;
  uint32_t first_instance = 0;

  Topology topology = Topology::triangle_list;
  CullMode cull = CullMode::none;
  FrontFace front_face = FrontFace::ccw;
  uint32_t samples = 1;
  bool alpha_to_coverage = false;

  uint32_t width = 1;
  uint32_t height = 1;
  std::optional<Viewport> viewport;  // The whole target if there is none.
  std::optional<Area> only;  // Nothing else is shaded, and the result's pictures are of this alone.
  float min_depth = 0;
  float max_depth = 1;
  std::vector<ColorTarget> colors;
  std::optional<DepthTarget> depth;

  bool operator==(const Draw&) const = default;
};

// The dispatch runs first, and the draw sees what it wrote.
struct Job {
  std::vector<Blob> buffers;  // Each is bound at exactly its size.
  std::vector<Texture> textures;
  std::vector<Sampler> samplers;
  std::optional<Dispatch> dispatch;
  std::optional<Draw> draw;

  bool operator==(const Job&) const = default;
};

// What became of a draw's primitives. The first three are missing on devices that do not count
// them.
struct DrawStatistics {
  std::optional<uint64_t> primitives;
  std::optional<uint64_t> unclipped_primitives;  // Some devices cull before they count these.
  std::optional<uint64_t> fragments;             // Invocations of the fragment shader.
  uint64_t samples_passed = 0;                   // Neither discarded nor failed the depth test.
};

struct Result {
  // One for each of the job's. Those that no binding can write are the job's own, unchanged.
  std::vector<Blob> buffers;
  std::vector<Texture> textures;
  // One for each of the draw's. Samples are averaged; for integers and depth, sample 0 is taken.
  std::vector<Texture> colors;
  std::optional<Texture> depth;
  DrawStatistics statistics;
  double milliseconds = 0;  // From submitting the work until the device had finished it.
};

}  // namespace shadestep
