// Where a command's result goes: to a file, or to standard output. Messages go through report.h.

#pragma once

#include <string>
#include <string_view>

#include "app/command.h"

namespace shadestep {

Flag json_flag();

// Writes to the file, or to standard output if the path is empty or `-`, and reports a failure.
ExitStatus write_output(const std::string& path, std::string_view bytes);
// The same, to where --output says.
ExitStatus write_result(const Arguments& arguments, std::string_view bytes);

}  // namespace shadestep
