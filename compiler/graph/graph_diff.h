// What a pass of the optimiser did to a function's graph. The optimiser keeps the ids of whatever
// it keeps, so blocks and values are matched by id, and their names and places count for nothing.

#pragma once

#include "compiler/graph/listed_module.h"

namespace shadestep::graph {

// One of `after`'s functions, with each change marked and with what was removed put back. The
// blocks and edges that it had keep their indices.
FlowGraph diff_graph(const ListedModule& before, const ListedModule& after, const FlowGraph& graph);

// `blocks +1 −2, edges +2, instructions +4 −7 ±3`, or `no change`. Of a graph with all its rows.
std::string summarise_changes(const FlowGraph& graph);

// `+`, `−`, `±` or nothing.
std::string_view sign_of(FlowChange change);

}  // namespace shadestep::graph
