// Names each block for the part that it plays, and each jump for the statement that it is.

#pragma once

#include "compiler/graph/flow_graph.h"

namespace shadestep::graph {

void name_blocks(FlowGraph& graph);

}  // namespace shadestep::graph
