// How a texture is sampled.

#pragma once

#include <array>
#include <cstdint>
#include <optional>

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

}  // namespace shadestep
