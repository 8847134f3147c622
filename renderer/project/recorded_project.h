// Records the frame that a project has reached.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "renderer/project/project.h"
#include "renderer/recording/recording.h"

namespace shadestep {

// With the selected call at that step, or after its last pass.
Outcome<Recording> record(Project& project, std::optional<size_t> step);

// The files of all its calls' stages that lie in none of the project's packages.
std::vector<std::string> loose_files(const Project& project);

}  // namespace shadestep
