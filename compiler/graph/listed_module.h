// A module's graphs with their text, and the ways to show less of it.

#pragma once

#include <set>

#include "compiler/graph/flow_graph.h"
#include "compiler/print/printer.h"
#include "compiler/text/target_text.h"

namespace shadestep::graph {

struct ListedModule {
  SpirvModule module;
  TargetText listing;
  uint32_t first_line = 0;  // A function's instruction is on this line plus its index.
  std::vector<Span> lines;  // In the listing.
  // Each block has a row for each instruction but its label.
  std::vector<FlowGraph> functions;

  // A function's instruction, with no indentation.
  std::string_view text_of(uint32_t instruction) const;
  Node origin_of(uint32_t instruction) const { return listing.lines[first_line + instruction]; }
  const FlowGraph* find(std::string_view name) const;
  // The one with most blocks, which is where a shader's work is. Of equals, the entry point.
  const FlowGraph& main_function() const;
};

Outcome<ListedModule> list_module(Outcome<SpirvModule> module);

// Puts the WGSL that the instructions came from in their place. `step` is the module's tree.
void show_statements(FlowGraph& graph, const Printed& step);

// Leaves out each OpBranch that an arrow already shows, the long names of types, and the ends of
// long rows.
void shorten_rows(FlowGraph& graph);

// Where many `break`s or `continue`s go to one block, all but the last become stubs. Their lines
// would hide the rest, and take Graphviz minutes.
void shorten_jumps(FlowGraph& graph);

bool is_long(const FlowBlock& block);
// The middle of a long block becomes one row, unless its label is among `unfolded`.
void fold_blocks(FlowGraph& graph, const std::set<uint32_t>& unfolded = {});

// What becomes of a row that stands for two.
FlowChange joined(FlowChange a, FlowChange b);
// In code points.
size_t columns_of(std::string_view text);

}  // namespace shadestep::graph
