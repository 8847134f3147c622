// From a script to the shell command that runs it, and from a command to its scripts.

#pragma once

#include <optional>
#include <string>
#include <vector>

namespace shadestep {

// With the path quoted. None unless it is a program, or a file whose ending names its interpreter.
// A bare word such as `cat` is never taken for a file.
std::optional<std::string> command_for_script(const std::string& path);

// The files whose saving changes what the command does. Those that it seems to write are left out,
// or each run would call for another.
std::vector<std::string> scripts_of(const std::string& command);

}  // namespace shadestep
