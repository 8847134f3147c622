// From `main` to a command. The build lists the files in app/commands/, so nothing registers them.

#pragma once

#include "app/command.h"

namespace shadestep {

// By name, so the window comes first.
std::vector<Command> all_commands();

// Parses the arguments and runs the command that they name.
ExitStatus run_command_line(int argc, char** argv);

}  // namespace shadestep
