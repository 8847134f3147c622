// Runs a lone shader, one call or a whole frame, and reads back what `run` is to show.

#pragma once

#include "app/flags/arguments.h"
#include "app/reports/run_summary.h"
#include "renderer/project/project.h"

namespace shadestep::commands {

// The project has reached its frame. It reports warnings, and throws a Failure for a wrong flag.
Outcome<RunReport> run_as_asked(const Arguments& arguments, Project& project);

}  // namespace shadestep::commands
