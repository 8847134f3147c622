// What the compiler promises for any text at all.

#pragma once

#include <string>
#include <string_view>

#include "compiler/target/target.h"

namespace shadestep::test {

struct Examination {
  bool valid = false;
  bool lowered = false;  // Some entry point went through every pass.
  std::string fault;     // The first promise that was broken, if any.
};

// Checking gives diagnostics that can be rendered, and never an internal error. If the text is
// valid, it prints as WGSL that gives the same tree, every step of its lowering is valid WGSL, and
// the first and last steps give valid SPIR-V.
Examination examine(std::string_view text, Target target);

}  // namespace shadestep::test
