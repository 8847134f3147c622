// What a lone shader is most likely meant to do from frame to frame, for the window's one click.

#pragma once

#include <optional>
#include <string>

#include "renderer/inputs/stages.h"
#include "renderer/scene/scene.h"

namespace shadestep {

struct SimulationOffer {
  std::string sentence;  // What it would do, in the imperative.
  Scene scene;
};

// Where the file has a pair of buffers or textures to swap, or a simulation that could feed its
// draw, and the scene does not do that yet. None for a toy, or for a call of a frame.
std::optional<SimulationOffer> offer_simulation(const PlannedStages& plan, const Scene& scene);

}  // namespace shadestep
