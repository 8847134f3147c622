// The parts of a draw: where its vertices come from, and what becomes of its fragments. Names and
// meanings are WebGPU's.

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "renderer/job/sampler.h"
#include "renderer/job/texture.h"
#include "renderer/job/vertex_format.h"

namespace shadestep {

struct VertexAttribute {
  uint32_t location = 0;
  uint32_t offset = 0;
  VertexFormat format = VertexFormat::float32x4;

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

enum class IndexFormat : uint8_t { uint16, uint32 };
Spellings spellings(IndexFormat);
constexpr uint32_t index_bytes(IndexFormat format) { return format == IndexFormat::uint16 ? 2 : 4; }

// In a strip, the highest index starts a new strip.
struct IndexBuffer {
  uint32_t buffer = 0;
  uint64_t offset = 0;
  int32_t base_vertex = 0;
  IndexFormat format = IndexFormat::uint32;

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
  constant,
  one_minus_constant,
  src_alpha_saturated,
};
enum class BlendOperation : uint8_t { add, subtract, reverse_subtract, min, max };
Spellings spellings(BlendFactor);
Spellings spellings(BlendOperation);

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

// One level, and one layer or slice, of one of the job's textures.
struct Attachment {
  uint32_t texture = 0;
  uint32_t level = 0;
  uint32_t layer = 0;
  std::optional<TextureFormat> format;  // The texture's own, with or without sRGB.

  TextureView view() const {
    return {TextureDimension::d2, format, Aspect::all, level, 1, layer, 1};
  }
  bool operator==(const Attachment&) const = default;
};

struct ColorTarget {
  uint32_t location = 0;
  Attachment attachment;
  std::optional<Attachment> resolve;  // Gets the samples' average; for integers, sample 0.
  std::optional<Texel> clear;         // None loads what is there. The scissor does not limit it.
  bool store = true;                  // If not, it holds zeros afterwards.
  std::optional<Blend> blend;
  uint8_t write_mask = 0xF;  // Red is 1, and alpha 8.

  bool operator==(const ColorTarget&) const = default;
};

enum class StencilOperation : uint8_t {
  keep,
  zero,
  replace,
  increment_clamp,
  decrement_clamp,
  invert,
  increment_wrap,
  decrement_wrap,
};
Spellings spellings(StencilOperation);

struct StencilFace {
  Comparison comparison = Comparison::always;
  StencilOperation fail = StencilOperation::keep;
  StencilOperation depth_fail = StencilOperation::keep;
  StencilOperation pass = StencilOperation::keep;

  bool operator==(const StencilFace&) const = default;
};

struct StencilState {
  std::optional<uint32_t> clear;
  bool store = true;
  StencilFace front;
  StencilFace back;
  uint32_t read_mask = ~0U;
  uint32_t write_mask = ~0U;
  uint32_t reference = 0;

  bool operator==(const StencilState&) const = default;
};

struct DepthBias {
  int32_t constant = 0;
  float slope = 0;
  float clamp = 0;

  bool operator==(const DepthBias&) const = default;
};

// What concerns an aspect that the format lacks is ignored. An aspect that the draw leaves as it is
// may also be sampled.
struct DepthTarget {
  Attachment attachment;
  std::optional<Attachment> resolve;  // Gets sample 0.
  std::optional<float> clear;
  bool store = true;
  Comparison comparison = Comparison::less_equal;
  bool write = true;
  DepthBias bias;
  std::optional<StencilState> stencil;  // None neither tests nor changes it.

  bool changes_depth() const { return clear || !store || write; }
  bool changes_stencil() const;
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

}  // namespace shadestep
