// The size of each texel format, and the way between its bits and numbers.

#include "renderer/job/texture.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "compiler/tree/half.h"

namespace shadestep {
namespace {

using enum ChannelKind;

// In the order of TexelFormat.
constexpr std::array<TexelLayout, 40> layouts{{
    {1, 1, unorm},   {1, 1, snorm}, {1, 1, uint},  {1, 1, sint},   {2, 2, unorm},  {2, 2, snorm},
    {2, 2, uint},    {2, 2, sint},  {4, 4, unorm}, {4, 4, snorm},  {4, 4, uint},   {4, 4, sint},
    {4, 4, unorm},   {2, 1, unorm}, {2, 1, snorm}, {2, 1, uint},   {2, 1, sint},   {2, 1, float_},
    {4, 2, unorm},   {4, 2, snorm}, {4, 2, uint},  {4, 2, sint},   {4, 2, float_}, {8, 4, unorm},
    {8, 4, snorm},   {8, 4, uint},  {8, 4, sint},  {8, 4, float_}, {4, 1, uint},   {4, 1, sint},
    {4, 1, float_},  {8, 2, uint},  {8, 2, sint},  {8, 2, float_}, {16, 4, uint},  {16, 4, sint},
    {16, 4, float_}, {4, 4, unorm}, {4, 4, uint},  {4, 3, float_},
}};
static_assert(layouts.size() == static_cast<size_t>(TexelFormat::rg11b10ufloat) + 1);

// Where a channel lies in its texel, in bits. None crosses a 32-bit word.
struct ChannelBits {
  uint32_t first;
  uint32_t width;

  uint32_t mask() const { return ~0U >> (32 - width); }
  size_t byte() const { return first / 8; }
  size_t bytes() const { return (first % 8 + width + 7) / 8; }
};

ChannelBits field_of(TexelFormat format, TexelLayout layout, uint32_t channel) {
  switch (format) {
    case TexelFormat::rgb10a2unorm:
    case TexelFormat::rgb10a2uint:
      return {channel * 10, channel == 3 ? 2U : 10U};
    case TexelFormat::rg11b10ufloat:
      return {channel * 11, channel == 2 ? 10U : 11U};
    case TexelFormat::bgra8unorm:
      return {(channel == 3 ? 3 : 2 - channel) * 8, 8};
    default:
      const uint32_t width = layout.bytes * 8U / layout.channels;
      return {channel * width, width};
  }
}

// Floats of 10 and 11 bits are halves without the sign and the last bits.
uint32_t bits_dropped_from_half(ChannelBits field) {
  return field.width == 16 ? 0 : 15 - field.width;
}

double decode_channel(ChannelKind kind, ChannelBits field, uint32_t bits) {
  const uint32_t unused = 32 - field.width;
  const int32_t with_sign = static_cast<int32_t>(bits << unused) >> unused;
  switch (kind) {
    case unorm:
      return static_cast<double>(bits) / field.mask();
    case snorm:
      return std::max(-1.0, static_cast<double>(with_sign) / (field.mask() >> 1U));
    case uint:
      return bits;
    case sint:
      return with_sign;
    case float_:
      break;
  }
  return field.width == 32 ? std::bit_cast<float>(bits)
                           : from_half_bits(bits << bits_dropped_from_half(field));
}

uint32_t encode_channel(ChannelKind kind, ChannelBits field, double value) {
  const auto whole = [](double number, double low, double high) {
    return std::isnan(number) ? 0U
                              : static_cast<uint32_t>(std::llround(std::clamp(number, low, high)));
  };
  const double most = field.mask();
  const double most_signed = field.mask() >> 1U;
  switch (kind) {
    case unorm:
      return whole(value * most, 0, most);
    case snorm:
      return whole(value * most_signed, -most_signed, most_signed);
    case uint:
      return whole(value, 0, most);
    case sint:
      return whole(value, -most_signed - 1, most_signed);
    case float_:
      break;
  }
  if (field.width == 32) {
    return std::bit_cast<uint32_t>(static_cast<float>(value));
  }
  return to_half_bits(field.width == 16 ? value : std::max(value, 0.0)) >>
         bits_dropped_from_half(field);
}

}  // namespace

TexelLayout texel_layout(TexelFormat format) { return layouts[static_cast<size_t>(format)]; }

std::array<uint32_t, 3> level_extent(const Texture& texture, uint32_t level) {
  return {std::max(texture.width >> level, 1U), std::max(texture.height >> level, 1U),
          std::max(texture.depth >> level, 1U)};
}

uint64_t level_offset(const Texture& texture, uint32_t level) {
  uint64_t texels = 0;
  for (uint32_t before = 0; before < level; ++before) {
    const auto [width, height, depth] = level_extent(texture, before);
    texels += uint64_t{width} * height * depth;
  }
  return texels * texture.layers * texture.samples * texel_layout(texture.format).bytes;
}

Texel decode_texel(TexelFormat format, const uint8_t* bytes) {
  if (format == TexelFormat::rgba32float) {  // Every pixel of most pictures comes this way.
    std::array<float, 4> floats{};
    std::memcpy(floats.data(), bytes, sizeof floats);
    return {floats[0], floats[1], floats[2], floats[3]};
  }
  const TexelLayout layout = texel_layout(format);
  Texel texel{0, 0, 0, 1};
  for (uint32_t channel = 0; channel < layout.channels; ++channel) {
    const ChannelBits field = field_of(format, layout, channel);
    uint32_t bits = 0;
    std::memcpy(&bits, bytes + field.byte(), field.bytes());
    texel[channel] = decode_channel(layout.kind, field, (bits >> field.first % 8) & field.mask());
  }
  return texel;
}

void encode_texel(TexelFormat format, const Texel& texel, uint8_t* bytes) {
  const TexelLayout layout = texel_layout(format);
  std::array<uint32_t, 4> words{};
  for (uint32_t channel = 0; channel < layout.channels; ++channel) {
    const ChannelBits field = field_of(format, layout, channel);
    words[field.first / 32] |= (encode_channel(layout.kind, field, texel[channel]) & field.mask())
                               << field.first % 32;
  }
  std::memcpy(bytes, words.data(), layout.bytes);
}

Texel texel_at(const Texture& texture, uint32_t x, uint32_t y, uint32_t plane) {
  constexpr std::array<uint8_t, 16> zeros{};
  const size_t index = (size_t{plane} * texture.height + y) * texture.width + x;
  return decode_texel(texture.format,
                      texture.texels.empty()
                          ? zeros.data()
                          : texture.texels.data() + index * texel_layout(texture.format).bytes);
}

}  // namespace shadestep
