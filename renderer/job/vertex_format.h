// WebGPU's vertex formats.

#pragma once

#include <cstdint>

#include "renderer/job/texture_format.h"

namespace shadestep {

enum class VertexFormat : uint8_t {
  uint8,
  uint8x2,
  uint8x4,
  sint8,
  sint8x2,
  sint8x4,
  unorm8,
  unorm8x2,
  unorm8x4,
  snorm8,
  snorm8x2,
  snorm8x4,
  uint16,
  uint16x2,
  uint16x4,
  sint16,
  sint16x2,
  sint16x4,
  unorm16,
  unorm16x2,
  unorm16x4,
  snorm16,
  snorm16x2,
  snorm16x4,
  float16,
  float16x2,
  float16x4,
  float32,
  float32x2,
  float32x3,
  float32x4,
  uint32,
  uint32x2,
  uint32x3,
  uint32x4,
  sint32,
  sint32x2,
  sint32x3,
  sint32x4,
  unorm10_10_10_2,
  snorm10_10_10_2,
  unorm8x4_bgra,
};
Spellings spellings(VertexFormat);

// Of 1 to 4 components of 32 bits. The kind is float_, uint or sint.
VertexFormat vertex_format(ChannelKind kind, uint32_t components);
// Its bytes, its components as channels, and their kind.
TexelLayout vertex_layout(VertexFormat format);
// The texture format with the same bits. For three components, it is the one with four; for
// snorm10-10-10-2, the one of integers.
TextureFormat texture_format(VertexFormat format);
// As a shader sees it: missing components are 0, 0, 0 and 1.
Texel decode_vertex(VertexFormat format, const uint8_t* bytes);

}  // namespace shadestep
