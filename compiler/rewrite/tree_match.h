// Matches two trees that share nothing, by their structure and their names. Loads and conversions
// take no part, since the text does not show them.

#pragma once

#include <vector>

#include "compiler/tree/program.h"

namespace shadestep {

// How a node of the new tree relates to the old one.
struct NodeMatch {
  Node partner;  // The same operator, name or statement. Empty if the node is new.
  // The partner, with the loads and conversions around it.
  Node wrapped_partner;
  Node replaces;           // What stood where a new node stands, if anything.
  bool identical = false;  // All below it matches too, so the two print alike.
  bool moved = false;      // Nothing new lies around it, yet it is in another place.
};

struct TreeMatch {
  std::vector<NodeMatch> by_id;  // Of the new tree's nodes.
  std::vector<Node> dropped;     // The outermost old nodes that have no partner.

  const NodeMatch& of(Node node) const { return by_id[visible(node).id()]; }
};

TreeMatch match_trees(const Program& old, const Program& fresh);

}  // namespace shadestep
