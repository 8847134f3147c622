// Seeded compute shaders full of what passes get wrong: effects inside expressions, pointers,
// every form of control flow, overflow, hidden names and awkward struct layouts. WGSL fixes every
// byte that they write.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace shadestep::test {

struct RandomProgram {
  std::string wgsl;
  // Contents for both the storage buffer at 0:0 and the uniform buffer at 0:1.
  std::vector<uint32_t> words;
};

struct ProgramRecipe {
  uint32_t seed = 0;
  uint32_t functions = 1;
  // Also divide by zero, shift too far and so on, which only the finished pipeline gets right.
  bool edge_cases = false;
  // Take names from the libraries of GLSL, HLSL and MSL.
  bool awkward_names = false;
};

RandomProgram random_program(const ProgramRecipe& recipe);

}  // namespace shadestep::test
