// Keeps files from outside the shader's folder out of a page or a recording, unless the user
// agrees.

#pragma once

#include <optional>
#include <span>
#include <string>

#include "app/flags/arguments.h"
#include "compiler/source/failure.h"

namespace shadestep {

struct Scene;

Flag outside_files_flag();

// `shader` is the command's FILE, or the one that its lesson names. `imported` are its loose files.
std::optional<Failure> check_may_share(const Arguments& arguments, const std::string& shader,
                                       const Scene& scene,
                                       std::span<const std::string> imported = {});

}  // namespace shadestep
