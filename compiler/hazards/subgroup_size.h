// Code that works only with one size of subgroup. It is found from the text, so the size that this
// device has makes no difference.

#pragma once

#include <string>
#include <vector>

#include "compiler/hazards/flat_program.h"

namespace shadestep::hazards {

struct SizeAssumption {
  Node source;
  std::string belief;  // What it takes for granted: `that a subgroup has 32 lanes`.
};

// There are none where the entry point asks for a size, or the code tests for one.
std::vector<SizeAssumption> find_size_assumptions(const FlatProgram& flat);

}  // namespace shadestep::hazards
