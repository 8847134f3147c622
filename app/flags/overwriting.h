// Keeps a command from writing its result over a file that it was given to read, or over another
// of its results.

#pragma once

#include <optional>

#include "app/flags/arguments.h"
#include "compiler/source/failure.h"

namespace shadestep {

struct Linked;
struct Scene;

std::vector<std::string> files_read_by_flags(const Arguments& arguments);
std::vector<std::string> files_written_by_flags(const Arguments& arguments);

std::optional<Failure> check_no_overwriting(const Arguments& arguments);
// The same for what no flag names: a shader, the scene beside it, and the scene's files.
std::optional<Failure> check_no_overwriting(Arguments arguments, const std::string& shader,
                                            const Scene& scene);
// The same for the files that a shader imports.
std::optional<Failure> check_no_overwriting(Arguments arguments, const Linked& linked);

}  // namespace shadestep
