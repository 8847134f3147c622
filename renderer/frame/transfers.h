// A scene's copies and clears, as a job's calls.

#pragma once

#include "renderer/frame/outline.h"

namespace shadestep::building {

// Between textures it is of one level: the first of each view.
Copy copy_of(const CallOutline& call, const Job& job, ResourceId from, ResourceId to);
Clear clear_of(const CallOutline& call, const Job& job, ResourceId resource);

}  // namespace shadestep::building
