// IEEE binary16, which C++20 has no type for.

#pragma once

#include <cstdint>

namespace shadestep {

constexpr double largest_f16 = 65504;
// Half a step past the largest f32, where rounding first gives infinity.
constexpr double f32_overflow = 0x1.ffffffp127;

// Rounds to the nearest half, ties to even. Too large a number becomes infinity.
uint16_t to_half_bits(double number);
double from_half_bits(uint16_t bits);

}  // namespace shadestep
