// From a command line to an open project. The user's own mistakes are found before a device is
// asked for.

#pragma once

#include "app/command.h"
#include "renderer/project/project.h"

namespace shadestep {

// Opens the command's first file under its shader, scene and device flags, reaches the scene's
// frame, and reports what is wrong.
ExitStatus prepare(const Arguments& arguments, Project& project);

}  // namespace shadestep
