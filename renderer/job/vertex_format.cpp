#include "renderer/job/vertex_format.h"

#include <algorithm>
#include <string_view>

namespace shadestep {
namespace {

struct VertexFacts {
  std::string_view name;
  uint8_t components;
  TextureFormat like;
};

// In the order of VertexFormat.
constexpr VertexFacts vertex_formats[] = {
    {"uint8", 1, TextureFormat::r8uint},
    {"uint8x2", 2, TextureFormat::rg8uint},
    {"uint8x4", 4, TextureFormat::rgba8uint},
    {"sint8", 1, TextureFormat::r8sint},
    {"sint8x2", 2, TextureFormat::rg8sint},
    {"sint8x4", 4, TextureFormat::rgba8sint},
    {"unorm8", 1, TextureFormat::r8unorm},
    {"unorm8x2", 2, TextureFormat::rg8unorm},
    {"unorm8x4", 4, TextureFormat::rgba8unorm},
    {"snorm8", 1, TextureFormat::r8snorm},
    {"snorm8x2", 2, TextureFormat::rg8snorm},
    {"snorm8x4", 4, TextureFormat::rgba8snorm},
    {"uint16", 1, TextureFormat::r16uint},
    {"uint16x2", 2, TextureFormat::rg16uint},
    {"uint16x4", 4, TextureFormat::rgba16uint},
    {"sint16", 1, TextureFormat::r16sint},
    {"sint16x2", 2, TextureFormat::rg16sint},
    {"sint16x4", 4, TextureFormat::rgba16sint},
    {"unorm16", 1, TextureFormat::r16unorm},
    {"unorm16x2", 2, TextureFormat::rg16unorm},
    {"unorm16x4", 4, TextureFormat::rgba16unorm},
    {"snorm16", 1, TextureFormat::r16snorm},
    {"snorm16x2", 2, TextureFormat::rg16snorm},
    {"snorm16x4", 4, TextureFormat::rgba16snorm},
    {"float16", 1, TextureFormat::r16float},
    {"float16x2", 2, TextureFormat::rg16float},
    {"float16x4", 4, TextureFormat::rgba16float},
    {"float32", 1, TextureFormat::r32float},
    {"float32x2", 2, TextureFormat::rg32float},
    {"float32x3", 3, TextureFormat::rgba32float},
    {"float32x4", 4, TextureFormat::rgba32float},
    {"uint32", 1, TextureFormat::r32uint},
    {"uint32x2", 2, TextureFormat::rg32uint},
    {"uint32x3", 3, TextureFormat::rgba32uint},
    {"uint32x4", 4, TextureFormat::rgba32uint},
    {"sint32", 1, TextureFormat::r32sint},
    {"sint32x2", 2, TextureFormat::rg32sint},
    {"sint32x3", 3, TextureFormat::rgba32sint},
    {"sint32x4", 4, TextureFormat::rgba32sint},
    {"unorm10-10-10-2", 4, TextureFormat::rgb10a2unorm},
    {"snorm10-10-10-2", 4, TextureFormat::rgb10a2uint},
    {"unorm8x4-bgra", 4, TextureFormat::bgra8unorm},
};
static_assert(std::size(vertex_formats) == static_cast<size_t>(VertexFormat::unorm8x4_bgra) + 1);

}  // namespace

Spellings spellings(VertexFormat) {
  static constexpr auto names = [] {
    std::array<std::string_view, std::size(vertex_formats)> all;
    std::ranges::transform(vertex_formats, all.begin(), &VertexFacts::name);
    return all;
  }();
  return names;
}

VertexFormat vertex_format(ChannelKind kind, uint32_t components) {
  const VertexFormat scalar = kind == ChannelKind::uint   ? VertexFormat::uint32
                              : kind == ChannelKind::sint ? VertexFormat::sint32
                                                          : VertexFormat::float32;
  return static_cast<VertexFormat>(static_cast<uint32_t>(scalar) + components - 1);
}

TexelLayout vertex_layout(VertexFormat format) {
  const VertexFacts& facts = vertex_formats[static_cast<size_t>(format)];
  const TexelLayout like = texel_layout(facts.like);
  return {static_cast<uint8_t>(like.bytes * facts.components / like.channels), facts.components,
          format == VertexFormat::snorm10_10_10_2 ? ChannelKind::snorm : like.kind};
}

TextureFormat texture_format(VertexFormat format) {
  return vertex_formats[static_cast<size_t>(format)].like;
}

Texel decode_vertex(VertexFormat format, const uint8_t* bytes) {
  const TexelLayout layout = vertex_layout(format);
  std::array<uint8_t, 16> padded{};
  std::copy_n(bytes, layout.bytes, padded.begin());
  Texel value = decode_texel(texture_format(format), padded.data());
  value[3] = layout.channels == 4 ? value[3] : 1;
  for (size_t i = 0; format == VertexFormat::snorm10_10_10_2 && i < 4; ++i) {
    const double half = i < 3 ? 512 : 2;
    value[i] = std::max(-1.0, (value[i] < half ? value[i] : value[i] - 2 * half) / (half - 1));
  }
  return value;
}

}  // namespace shadestep
