// The control-flow graph of each function of a SPIR-V module: its basic blocks, the branches
// between them, and the loops and selections that the merge instructions announce.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/spirv/writer.h"

namespace shadestep::graph {

// Since the step before.
enum class FlowChange : uint8_t { none, added, removed, changed };

enum class ConstructKind : uint8_t { loop, if_, switch_, and_, or_ };

// `loop`, `if`, `switch`, `&&` or `||`.
std::string_view keyword_of(ConstructKind kind);

// The numbers in these are indices into a FlowGraph's lists. A construct comes after its parent.
struct FlowConstruct {
  ConstructKind kind = ConstructKind::loop;
  uint32_t header = 0;
  uint32_t merge = 0;  // It lies outside the construct.
  std::optional<uint32_t> continue_target;
  std::optional<uint32_t> parent;
};

struct FlowEdge {
  uint32_t from = 0;
  uint32_t to = 0;
  std::string label;  // `true`, `case 1, 2`, `break`, or none.
  bool back = false;  // To its loop's header.
  FlowChange change = FlowChange::none;
  bool jumps = false;  // As a `break` or a `continue` does.
  bool stub = false;   // It is drawn only as its start, and its label says where it goes.
};

// A line of a block, as it is shown.
struct FlowRow {
  enum class Form : uint8_t { instruction, statement, fold };

  Form form = Form::instruction;
  std::string text;
  Node origin;
  // Those of the module that it stands for. In a removed row they are of the step before.
  std::vector<uint32_t> instructions;
  FlowChange change = FlowChange::none;
};

struct FlowBlock {
  uint32_t label = 0;  // Its id.
  // Among the module's instructions: its OpLabel, or the function's first parameter, and its last.
  uint32_t first = 0;
  uint32_t last = 0;
  std::string name;                      // `loop body, if header`.
  std::optional<ConstructKind> part_of;  // What the name's first part speaks of.
  std::optional<uint32_t> construct;     // The innermost. A header is inside its own.
  bool reachable = false;
  std::vector<FlowRow> rows;  // Only in a graph from listed_module.h.
  FlowChange change = FlowChange::none;
};

struct FlowGraph {
  uint32_t function = 0;  // Its id.
  std::string name;
  bool is_entry_point = false;
  std::vector<FlowBlock> blocks;  // In the module's order, so the entry is first.
  std::vector<FlowEdge> edges;    // By the block that they leave. No two have the same ends.
  std::vector<FlowConstruct> constructs;

  // The innermost loop that a block is in.
  std::optional<uint32_t> loop_around(uint32_t block) const;
  bool is_inside(uint32_t block, uint32_t construct) const;
};

// Of a valid module, in its order.
std::vector<FlowGraph> flow_graphs(const SpirvModule& module);

// What a block of this name is for, in a sentence for each part of the name.
std::string explain_block(const FlowBlock& block);

}  // namespace shadestep::graph
