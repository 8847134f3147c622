// This process: its program, environment and standard streams.

#pragma once

#include <cstdio>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shadestep::system {

// Sets up the heap, the signals and the standard streams. It is the first thing that `main` does.
void prepare_process();

// A path that starts this same program, even after its file has been replaced.
constexpr const char* own_program = "/proc/self/exe";
constexpr const char* standard_output_path = "/dev/stdout";
constexpr const char* null_device_path = "/dev/null";

std::optional<std::string> environment_variable(const char* name);
bool is_terminal(std::FILE* stream);
bool is_terminal(const std::string& path);
// Whether it names a device or an open stream, as /dev/stdin does, and no file in a folder.
bool is_device_path(const std::string& path);
// Whether what is written to it is thrown away.
bool is_null_device(const std::string& path);

// Makes a new one, whose name begins with `prefix`.
std::optional<std::string> make_temporary_folder(std::string_view prefix);
// The file that own_program leads to, for another program to start.
std::string own_program_file();

// Runs a program to its end, and throws away what it prints.
bool succeeds(std::vector<std::string> command);
// Loads the shared library if need be. Throws std::runtime_error.
void* library_function(const char* library_file, const char* name);
// The choice stays with the addresses, even after the block is freed.
void prefer_huge_pages(void* block, size_t bytes, bool prefer);

}  // namespace shadestep::system
