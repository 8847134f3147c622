// Finds the draws of a frame that make a shadow map, so that guesses can put the light there.

#pragma once

#include "renderer/frame/outline.h"
#include "renderer/inputs/wiring.h"

namespace shadestep::building {

bool makes_shadow_map(const CallOutline& call, const FrameOutline& outline);
// What the guesses of all its draws must have in common.
Staging staging_of(const FrameOutline& outline);

}  // namespace shadestep::building
