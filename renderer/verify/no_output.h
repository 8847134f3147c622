// Two runs that draw and store nothing are equal whatever their shaders do, which proves nothing.

#pragma once

#include <string>

#include "renderer/verify/replay.h"

namespace shadestep {

// Why the step draws and stores nothing. Empty if it does either, even where a store only writes
// what was there.
std::string why_no_output(const Replay& replay);

}  // namespace shadestep
