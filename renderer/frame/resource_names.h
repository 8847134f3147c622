// Gathers a frame's buffers and textures from the names that its calls mention.

#pragma once

#include "renderer/frame/outline.h"

namespace shadestep::building {

// Fills in the resources of an outline that has its calls, and wires the variables that go by their
// own names. It throws a ChoiceFailure for a name that is unknown, or of the wrong kind.
void name_resources(const FrameScene& scene, FrameOutline& outline);

}  // namespace shadestep::building
