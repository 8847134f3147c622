// What depends on the condition of each branch of a flat program.

#pragma once

#include <set>
#include <unordered_map>

#include "compiler/hazards/flat_program.h"

namespace shadestep::hazards {

// The smallest statement, or else the function, at whose end all ways from a branch meet again.
struct BranchRegion {
  Node node;
  bool has_output = false;    // Whether it may discard, or write what others can see.
  std::set<Symbol> assigned;  // The variables and pointer parameters from outside that it may set.
};

// For each `if`, `switch` and `break if` whose condition is a name.
std::unordered_map<Node, BranchRegion> branch_regions(const FlatProgram& flat);

}  // namespace shadestep::hazards
