// The way between a texel's bits and numbers.

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "compiler/tree/half.h"
#include "renderer/job/texture_format.h"

namespace shadestep {
namespace {

using enum ChannelKind;

// Where a channel lies in its texel, in bits. None crosses a 32-bit word.
struct ChannelBits {
  uint32_t first;
  uint32_t width;

  uint32_t mask() const { return ~0U >> (32 - width); }
  size_t byte() const { return first / 8; }
  size_t bytes() const { return (first % 8 + width + 7) / 8; }
};

ChannelBits field_of(TextureFormat format, TexelLayout layout, uint32_t channel) {
  switch (format) {
    case TextureFormat::rgb10a2unorm:
    case TextureFormat::rgb10a2uint:
      return {channel * 10, channel == 3 ? 2U : 10U};
    case TextureFormat::rg11b10ufloat:
      return {channel * 11, channel == 2 ? 10U : 11U};
    case TextureFormat::bgra8unorm:
    case TextureFormat::bgra8unorm_srgb:
      return {(channel == 3 ? 3 : 2 - channel) * 8, 8};
    case TextureFormat::depth24plus_stencil8:
    case TextureFormat::depth32float_stencil8:
      return {channel * 32, channel == 0 ? 32U : 8U};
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

ChannelKind kind_of_channel(TexelLayout layout, uint32_t channel) {
  return layout.stencil && channel == 1 ? uint : layout.kind;
}

// Three mantissas of 9 bits, then an exponent that they share.
Texel decode_shared_exponent(uint32_t bits) {
  const auto channel = [&](uint32_t first) {
    return std::ldexp(bits >> first & 511U, static_cast<int>(bits >> 27U) - 24);
  };
  return {channel(0), channel(9), channel(18), 1};
}

uint32_t encode_shared_exponent(Texel texel) {
  for (double& value : texel) {
    value = value > 0 ? std::min(value, 65408.0) : 0;
  }
  const auto mantissa = [](double value, int exponent) {
    return static_cast<uint32_t>(std::llround(std::ldexp(value, 24 - exponent)));
  };
  int exponent = 0;
  while (mantissa(std::max({texel[0], texel[1], texel[2]}), exponent) > 511) {
    ++exponent;
  }
  return mantissa(texel[0], exponent) | mantissa(texel[1], exponent) << 9U |
         mantissa(texel[2], exponent) << 18U | static_cast<uint32_t>(exponent) << 27U;
}

}  // namespace

Texel decode_texel(TextureFormat format, const uint8_t* bytes) {
  if (format == TextureFormat::rgba32float) {  // Every pixel of most pictures comes this way.
    std::array<float, 4> floats{};
    std::memcpy(floats.data(), bytes, sizeof floats);
    return {floats[0], floats[1], floats[2], floats[3]};
  }
  if (format == TextureFormat::rgb9e5ufloat) {
    uint32_t bits = 0;
    std::memcpy(&bits, bytes, sizeof bits);
    return decode_shared_exponent(bits);
  }
  const TexelLayout layout = texel_layout(format);
  if (layout.is_compressed()) {
    return {NAN, NAN, NAN, NAN};
  }
  Texel texel{0, 0, 0, 1};
  for (uint32_t channel = 0; channel < layout.channels; ++channel) {
    const ChannelBits field = field_of(format, layout, channel);
    uint32_t bits = 0;
    std::memcpy(&bits, bytes + field.byte(), field.bytes());
    texel[channel] = decode_channel(kind_of_channel(layout, channel), field,
                                    (bits >> field.first % 8) & field.mask());
  }
  return texel;
}

void encode_texel(TextureFormat format, const Texel& texel, uint8_t* bytes) {
  const TexelLayout layout = texel_layout(format);
  std::array<uint32_t, 4> words{};
  const bool shares_exponent = format == TextureFormat::rgb9e5ufloat;
  words[0] = shares_exponent ? encode_shared_exponent(texel) : 0;
  const uint32_t separate = shares_exponent || layout.is_compressed() ? 0 : layout.channels;
  for (uint32_t channel = 0; channel < separate; ++channel) {
    const ChannelBits field = field_of(format, layout, channel);
    words[field.first / 32] |=
        (encode_channel(kind_of_channel(layout, channel), field, texel[channel]) & field.mask())
        << field.first % 32;
  }
  std::memcpy(bytes, words.data(), layout.bytes);
}

}  // namespace shadestep
