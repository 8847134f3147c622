// Where a command's result goes: to a file, or to standard output. Messages go through report.h.
// Each function reports a write that fails. None lets a control character through to a terminal.

#pragma once

#include <string>
#include <string_view>

#include "app/command.h"

namespace shadestep {

Flag json_flag();

// Whether an output of this name goes to standard output: `-`, or any path that leads there.
bool is_standard_output(const std::string& path);

// Prints text for people, or JSON. Its control characters are spelled out, even into a pipe.
ExitStatus write_report(std::string_view text);
// Writes these very bytes to the file, or to standard output.
ExitStatus write_output(const std::string& path, std::string_view bytes);
// Writes text, such as code, to where --output says. A file keeps its kind of line end.
ExitStatus write_result(const Arguments& arguments, std::string_view text);

}  // namespace shadestep
