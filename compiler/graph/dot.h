// Graphs in Graphviz's language.

#pragma once

#include <functional>
#include <span>
#include <string>

#include "compiler/graph/flow_graph.h"

namespace shadestep::graph {

// For people to read and lay out: a cluster for each function and each construct. A block's node is
// `b` and its id.
std::string to_dot(std::span<const FlowGraph> functions);

// A graph's blocks inside one another's constructs. `open` gives the first lines of a cluster, up
// to its contents, and `node` a block's line.
std::string nested_clusters(const FlowGraph& graph,
                            const std::function<std::string(uint32_t construct)>& open,
                            const std::function<std::string(uint32_t block)>& node);

}  // namespace shadestep::graph
