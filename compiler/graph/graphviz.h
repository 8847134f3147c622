// Graphviz's `dot` layout. The library is loaded only in the child process that calls it.

#pragma once

#include <span>
#include <string>
#include <vector>

#include "compiler/source/failure.h"

namespace shadestep::graph {

// What is to be read once the graph is laid out.
struct PlaceQuery {
  enum class Of : uint8_t { cluster, node, edge };

  Of of = Of::node;
  // A cluster's name after those around it; a node's name; or an edge's tail, head and key.
  std::vector<std::string> names;
};

// The numbers of each answer, in points, with y upwards: a box's corners, a node's centre, or an
// edge's control points. With no names, a cluster is the whole graph.
Outcome<std::vector<std::vector<float>>> run_graphviz(const std::string& dot,
                                                      std::span<const PlaceQuery> queries);

}  // namespace shadestep::graph
