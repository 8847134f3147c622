// Writes the WGSL of an entry point that calls one function.

#pragma once

#include <string>

#include "renderer/project/lowered.h"

namespace shadestep {

struct CallerCode {
  std::string wgsl;
  FunctionCaller names;
};

// A texture, a sampler or a pointer into a buffer becomes a variable named as its parameter is,
// followed by `suffix`.
CallerCode write_caller(const Program& program, Function function, Stage stage,
                        std::string_view suffix);

}  // namespace shadestep
