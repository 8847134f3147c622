// The search for hazards that follows a run, where that costs little.

#pragma once

#include "app/flags/arguments.h"
#include "renderer/findings/frame_search.h"

namespace shadestep::commands {

std::vector<Flag> hazard_flags();

// `seconds` is what the run took the driver. It prints the hazards, and the result says what was
// not looked at.
findings::FrameHazards look_for_hazards(const Arguments& arguments, Project& project,
                                        double seconds);

}  // namespace shadestep::commands
