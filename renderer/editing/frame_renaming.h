// A frame's resources are often named after variables and outputs, and wired by those names alone.
// A resource takes a variable's new name if all its namesakes do. If not, it keeps its own, and the
// wire is written out.

#pragma once

#include "renderer/editing/choice_keys.h"

namespace shadestep {

// `calls` has one for each of the frame's.
void rename_in_frame(FrameScene& frame, std::span<const StageKeys> calls, ChoiceMover& mover);

}  // namespace shadestep
