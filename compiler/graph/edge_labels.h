// Puts each edge's label beside it, near one of its ends, where it covers least.

#pragma once

#include "compiler/graph/graph_layout.h"

namespace shadestep::graph {

// The blocks and the edges have their places. Each label gets room for a count after it.
void place_labels(const FlowGraph& graph, GraphLayout& layout);

}  // namespace shadestep::graph
