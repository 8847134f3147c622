// Turns inputs into resources and calls, as a WebGPU program would make them. They have no code
// yet, and nothing that a target or a guard adds.

#pragma once

#include <optional>

#include "renderer/inputs/inputs.h"
#include "renderer/inputs/stages.h"

namespace shadestep {

// The inputs' buffers, textures and samplers come first, in their order.
Job bind_inputs(const PlannedStages& plan, const Inputs& inputs);
// Its draw has one vertex buffer for each attribute, in their order.
Job bind_without_targets(const PlannedStages& plan, const Inputs& inputs);

// The fragment stage's outputs that go to colour targets, by location.
std::vector<const Varying*> color_outputs(const PlannedStages& plan);
// One that loses nothing of the output, unless the state asks for sRGB.
TextureFormat color_format(Type output, const DrawState& state);
TextureFormat depth_format(const DrawState& state);

// These two are cleared, and are not attached to anything yet.
ColorTarget color_target(const Varying& output, const DrawState& state, BlendMode blend);
DepthTarget depth_target(const DrawState& state);

}  // namespace shadestep
