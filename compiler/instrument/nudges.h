// Makes a shader as inexact as a correct device may be. Each inexact operation moves its result by
// up to the error that WGSL or Vulkan allows it, so running it shows how far each output can move.
//
//   let y = sin(x);    ->    let y = nudge(sin(x), 1.0 / 2048);
//
// A uniform buffer picks the directions, so that one binary serves for any number of runs.

#pragma once

#include <array>
#include <cstdint>

#include "compiler/target/options.h"
#include "compiler/tree/program.h"

namespace shadestep {

// The contents of that buffer. A component moves by `lean + gain * random` of its allowed error,
// and by no more than all of it. With zeros, nothing moves.
struct NudgeDice {
  std::array<float, 4> lean{};
  float gain = 0;
  uint32_t seed = 0;
  uint32_t value_mask = 0;  // The bits of a value that `random` depends on, besides its place.
  float mip_levels = 0;     // How far the level that a sample chooses for itself may be off.
};

// What Vulkan leaves to the device.
struct Coarseness {
  std::array<double, 2> vertex_step{};  // Of the grid that vertices snap to, in clip space.
  bool exact_on_grid = true;            // Whether a vertex on that grid has one right result.
  double coordinate_step = 0;           // Of a sample's coordinates, in texels.
  double level_step = 0;                // Of the blend between two mip levels.
  double filter_step = 0;               // Of a filtered value.
};

// Throws a CompileError.
Program add_nudges(const Program& step, BindingPoint dice, const Coarseness& coarseness);

}  // namespace shadestep
