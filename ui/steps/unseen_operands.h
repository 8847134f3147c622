// Loads and conversions have no text of their own.

#pragma once

#include <vector>

#include "compiler/tree/walk.h"

namespace shadestep::ui {

// A node, and the operands that print as the same text.
inline std::vector<Node> with_unseen_operands(Node node) {
  std::vector<Node> nodes{node};
  while (nodes.back().is(Kind::load | Kind::convert)) {
    nodes.push_back(nodes.back().child(0));
  }
  return nodes;
}

}  // namespace shadestep::ui
