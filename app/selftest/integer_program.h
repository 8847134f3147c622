// Random programs on integers, each made twice over: as WGSL, and as a function for the host, which
// follows the specification and shares no code with the compiler. They have effects inside
// expressions, pointers, every form of control flow, overflow, division by zero and long shifts.

#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>

namespace shadestep::selftest {

using FourWords = std::array<uint32_t, 4>;

struct IntegerProgram {
  // Declares `fn work(given: vec4u) -> vec4u`, for one call in an invocation.
  std::string wgsl;
  std::function<FourWords(const FourWords&)> work;
};

// A seed gives the same program on every system.
IntegerProgram integer_program(uint32_t seed);

}  // namespace shadestep::selftest
