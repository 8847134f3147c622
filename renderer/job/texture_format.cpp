#include "renderer/job/texture_format.h"

#include <algorithm>
#include <string_view>

namespace shadestep {
namespace {

using enum ChannelKind;

struct FormatFacts {
  std::string_view name;
  TexelLayout layout;
};

constexpr TexelLayout in_srgb(TexelLayout layout) {
  layout.srgb = true;
  return layout;
}

constexpr TexelLayout of_aspects(TexelLayout layout, bool depth, bool stencil) {
  layout.depth = depth;
  layout.stencil = stencil;
  return layout;
}

// In the order of TextureFormat.
constexpr FormatFacts texture_formats[] = {
    {"r8unorm", {1, 1, unorm}},
    {"r8snorm", {1, 1, snorm}},
    {"r8uint", {1, 1, uint}},
    {"r8sint", {1, 1, sint}},
    {"rg8unorm", {2, 2, unorm}},
    {"rg8snorm", {2, 2, snorm}},
    {"rg8uint", {2, 2, uint}},
    {"rg8sint", {2, 2, sint}},
    {"rgba8unorm", {4, 4, unorm}},
    {"rgba8snorm", {4, 4, snorm}},
    {"rgba8uint", {4, 4, uint}},
    {"rgba8sint", {4, 4, sint}},
    {"bgra8unorm", {4, 4, unorm}},
    {"r16unorm", {2, 1, unorm}},
    {"r16snorm", {2, 1, snorm}},
    {"r16uint", {2, 1, uint}},
    {"r16sint", {2, 1, sint}},
    {"r16float", {2, 1, float_}},
    {"rg16unorm", {4, 2, unorm}},
    {"rg16snorm", {4, 2, snorm}},
    {"rg16uint", {4, 2, uint}},
    {"rg16sint", {4, 2, sint}},
    {"rg16float", {4, 2, float_}},
    {"rgba16unorm", {8, 4, unorm}},
    {"rgba16snorm", {8, 4, snorm}},
    {"rgba16uint", {8, 4, uint}},
    {"rgba16sint", {8, 4, sint}},
    {"rgba16float", {8, 4, float_}},
    {"r32uint", {4, 1, uint}},
    {"r32sint", {4, 1, sint}},
    {"r32float", {4, 1, float_}},
    {"rg32uint", {8, 2, uint}},
    {"rg32sint", {8, 2, sint}},
    {"rg32float", {8, 2, float_}},
    {"rgba32uint", {16, 4, uint}},
    {"rgba32sint", {16, 4, sint}},
    {"rgba32float", {16, 4, float_}},
    {"rgb10a2unorm", {4, 4, unorm}},
    {"rgb10a2uint", {4, 4, uint}},
    {"rg11b10ufloat", {4, 3, float_}},
    {"rgba8unorm-srgb", in_srgb({4, 4, unorm})},
    {"bgra8unorm-srgb", in_srgb({4, 4, unorm})},
    {"rgb9e5ufloat", {4, 3, float_}},
    {"stencil8", of_aspects({1, 1, uint}, false, true)},
    {"depth16unorm", of_aspects({2, 1, unorm}, true, false)},
    {"depth24plus", of_aspects({4, 1, float_}, true, false)},
    {"depth24plus-stencil8", of_aspects({8, 2, float_}, true, true)},
    {"depth32float", of_aspects({4, 1, float_}, true, false)},
    {"depth32float-stencil8", of_aspects({8, 2, float_}, true, true)},
    {"bc1-rgba-unorm", {8, 4, unorm, 4, 4}},
    {"bc1-rgba-unorm-srgb", in_srgb({8, 4, unorm, 4, 4})},
    {"bc2-rgba-unorm", {16, 4, unorm, 4, 4}},
    {"bc2-rgba-unorm-srgb", in_srgb({16, 4, unorm, 4, 4})},
    {"bc3-rgba-unorm", {16, 4, unorm, 4, 4}},
    {"bc3-rgba-unorm-srgb", in_srgb({16, 4, unorm, 4, 4})},
    {"bc4-r-unorm", {8, 1, unorm, 4, 4}},
    {"bc4-r-snorm", {8, 1, snorm, 4, 4}},
    {"bc5-rg-unorm", {16, 2, unorm, 4, 4}},
    {"bc5-rg-snorm", {16, 2, snorm, 4, 4}},
    {"bc6h-rgb-ufloat", {16, 3, float_, 4, 4}},
    {"bc6h-rgb-float", {16, 3, float_, 4, 4}},
    {"bc7-rgba-unorm", {16, 4, unorm, 4, 4}},
    {"bc7-rgba-unorm-srgb", in_srgb({16, 4, unorm, 4, 4})},
    {"etc2-rgb8unorm", {8, 3, unorm, 4, 4}},
    {"etc2-rgb8unorm-srgb", in_srgb({8, 3, unorm, 4, 4})},
    {"etc2-rgb8a1unorm", {8, 4, unorm, 4, 4}},
    {"etc2-rgb8a1unorm-srgb", in_srgb({8, 4, unorm, 4, 4})},
    {"etc2-rgba8unorm", {16, 4, unorm, 4, 4}},
    {"etc2-rgba8unorm-srgb", in_srgb({16, 4, unorm, 4, 4})},
    {"eac-r11unorm", {8, 1, unorm, 4, 4}},
    {"eac-r11snorm", {8, 1, snorm, 4, 4}},
    {"eac-rg11unorm", {16, 2, unorm, 4, 4}},
    {"eac-rg11snorm", {16, 2, snorm, 4, 4}},
    {"astc-4x4-unorm", {16, 4, unorm, 4, 4}},
    {"astc-4x4-unorm-srgb", in_srgb({16, 4, unorm, 4, 4})},
    {"astc-5x4-unorm", {16, 4, unorm, 5, 4}},
    {"astc-5x4-unorm-srgb", in_srgb({16, 4, unorm, 5, 4})},
    {"astc-5x5-unorm", {16, 4, unorm, 5, 5}},
    {"astc-5x5-unorm-srgb", in_srgb({16, 4, unorm, 5, 5})},
    {"astc-6x5-unorm", {16, 4, unorm, 6, 5}},
    {"astc-6x5-unorm-srgb", in_srgb({16, 4, unorm, 6, 5})},
    {"astc-6x6-unorm", {16, 4, unorm, 6, 6}},
    {"astc-6x6-unorm-srgb", in_srgb({16, 4, unorm, 6, 6})},
    {"astc-8x5-unorm", {16, 4, unorm, 8, 5}},
    {"astc-8x5-unorm-srgb", in_srgb({16, 4, unorm, 8, 5})},
    {"astc-8x6-unorm", {16, 4, unorm, 8, 6}},
    {"astc-8x6-unorm-srgb", in_srgb({16, 4, unorm, 8, 6})},
    {"astc-8x8-unorm", {16, 4, unorm, 8, 8}},
    {"astc-8x8-unorm-srgb", in_srgb({16, 4, unorm, 8, 8})},
    {"astc-10x5-unorm", {16, 4, unorm, 10, 5}},
    {"astc-10x5-unorm-srgb", in_srgb({16, 4, unorm, 10, 5})},
    {"astc-10x6-unorm", {16, 4, unorm, 10, 6}},
    {"astc-10x6-unorm-srgb", in_srgb({16, 4, unorm, 10, 6})},
    {"astc-10x8-unorm", {16, 4, unorm, 10, 8}},
    {"astc-10x8-unorm-srgb", in_srgb({16, 4, unorm, 10, 8})},
    {"astc-10x10-unorm", {16, 4, unorm, 10, 10}},
    {"astc-10x10-unorm-srgb", in_srgb({16, 4, unorm, 10, 10})},
    {"astc-12x10-unorm", {16, 4, unorm, 12, 10}},
    {"astc-12x10-unorm-srgb", in_srgb({16, 4, unorm, 12, 10})},
    {"astc-12x12-unorm", {16, 4, unorm, 12, 12}},
    {"astc-12x12-unorm-srgb", in_srgb({16, 4, unorm, 12, 12})},
};
static_assert(std::size(texture_formats) ==
              static_cast<size_t>(TextureFormat::astc_12x12_unorm_srgb) + 1);

}  // namespace

Spellings spellings(TextureFormat) {
  static constexpr auto names = [] {
    std::array<std::string_view, std::size(texture_formats)> all;
    std::ranges::transform(texture_formats, all.begin(), &FormatFacts::name);
    return all;
  }();
  return names;
}

Spellings spellings(Aspect) {
  static constexpr std::string_view names[] = {"all", "depth-only", "stencil-only"};
  return names;
}

TexelLayout texel_layout(TextureFormat format) {
  return texture_formats[static_cast<size_t>(format)].layout;
}

TextureFormat with_srgb(TextureFormat format, bool srgb) {
  if (texel_layout(format).srgb == srgb) {
    return format;
  }
  constexpr std::string_view suffix = "-srgb";
  const std::string_view name = spelling(format);
  return from_spelling<TextureFormat>(srgb ? std::string(name).append(suffix)
                                           : std::string(name, 0, name.size() - suffix.size()))
      .value_or(format);
}

TextureFormat aspect_format(TextureFormat format, Aspect aspect) {
  using enum TextureFormat;
  if (aspect == Aspect::all ||
      (format != depth24plus_stencil8 && format != depth32float_stencil8)) {
    return format;
  }
  return aspect == Aspect::stencil_only   ? stencil8
         : format == depth24plus_stencil8 ? depth24plus
                                          : depth32float;
}

TextureFormat plain_format(TextureFormat format) {
  using enum TextureFormat;
  switch (format) {
    case stencil8:
      return r8uint;
    case depth16unorm:
      return r16unorm;
    case depth24plus:
    case depth32float:
      return r32float;
    default:
      return with_srgb(format, false);
  }
}

}  // namespace shadestep
