// A tree as a list, with hashes by which its nodes can be compared with those of another store.

#pragma once

#include <cstdint>
#include <vector>

#include "compiler/tree/program.h"

namespace shadestep {

struct FlatNode {
  Node node;     // One that prints.
  Node wrapped;  // With the loads and conversions around it.
  uint32_t parent = 0;
  uint32_t end = 0;    // Just past its last descendant.
  uint64_t label = 0;  // Of what the node itself prints.
  uint64_t hash = 0;   // Of its whole subtree.
};

// Parents come before their children.
std::vector<FlatNode> flatten_tree(const Program& program);

// Whether it is a literal, or what a negative literal reads back as once it has been printed.
bool spells_number(Node node);

}  // namespace shadestep
