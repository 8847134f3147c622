// This process: its program, its environment and its standard streams.

#pragma once

#include <cstdio>
#include <optional>
#include <string>

namespace shadestep::system {

// Sets up the heap, the signals and the standard streams. It is the first thing that `main` does.
void prepare_process();

// A path that starts this same program, even after its file has been replaced.
constexpr const char* own_program = "/proc/self/exe";
constexpr const char* standard_output_path = "/dev/stdout";

std::optional<std::string> environment_variable(const char* name);
bool is_terminal(std::FILE* stream);
// Whether it names a device or an open stream, as /dev/stdin does, and no file in a folder.
bool is_device_path(const std::string& path);
// Whether what is written to it is thrown away.
bool is_null_device(const std::string& path);

}  // namespace shadestep::system
