// The goldens' shaders, lowered, for tests of what must hold for every pass.

#pragma once

#include <string>
#include <vector>

#include "compiler/pipeline/lowering.h"

namespace shadestep::test {

struct GoldenLowering {
  std::string name;  // Its file and its target.
  Lowering lowering;
};

// Each for GLSL and for HLSL, which between them have nearly all passes, and with its own pass.
std::vector<GoldenLowering> golden_lowerings();

// The text must be valid.
Program program_of(const std::string& wgsl);

}  // namespace shadestep::test
