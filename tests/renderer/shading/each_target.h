// Running one shader as it is written, and at the end of each target's pipeline. On glsl that is
// glslang's binary, which also runs with combined samplers.

#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "renderer/plan/run.h"

namespace shadestep::test {

// Textures in place of the guessed ones, by the variable's name.
using Textures = ByName<Texture>;

void on_each_target(std::string_view wgsl, const Scene& scene, const Textures& textures,
                    const std::function<void(const StepRun&)>& check);

// Fills a texture with `patterned_texel`.
Texture patterned(Texture shape);
// Whole numbers below 128 with no order to them, so that no two ways of filtering agree. A depth is
// the first, divided by 128. `plane` is the layer, slice or sample.
Texel patterned_texel(const Texture& shape, int x, int y, int plane = 0, int level = 0);

struct Probe {
  std::string expression;  // Anything that `vec4f(...)` takes.
  Texel expected;
};

// Evaluates the probes in a fragment shader, where `d` is (0, 0) and grows by 1 with each pixel.
void check_probes(std::string_view declarations, const Textures& textures,
                  const ByName<Sampler>& samplers, const std::vector<Probe>& probes);

inline Texel splat(double number) { return {number, number, number, number}; }
void check_near(const Texel& actual, const Texel& expected, double tolerance = 1e-4);

}  // namespace shadestep::test
