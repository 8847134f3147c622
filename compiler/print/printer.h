// Prints any step as WGSL that the checker accepts again.

#pragma once

#include <string>
#include <vector>

#include "compiler/tree/program.h"

namespace shadestep {

struct PrintedNode {
  Node node;
  Span span;        // In Printed::text. Loads and conversions share their operand's.
  uint32_t parent;  // An index into Printed::nodes. The root is its own parent.
  Kind kind;        // The node's, so that a scan of the list need not go back to the tree.
};

// A declaration, a statement or a block, by which two steps can be lined up.
struct LineOwner {
  uint32_t index;  // Into Printed::nodes.
  uint32_t id;     // The node's.
  uint32_t first_line;
  uint32_t last_line;
};

struct Printed {
  std::string text;
  std::vector<PrintedNode> nodes;  // Parents before their children, in the order of the text.
  std::vector<LineOwner> line_owners;
  std::vector<uint32_t> line_starts;

  // Lines count from 0 here.
  uint32_t line_count() const { return static_cast<uint32_t>(line_starts.size()); }
  uint32_t line_of(uint32_t offset) const;
  Span line(uint32_t index) const;  // Without its line break.
};

Printed print(const Program& program);
// Only the text, of the whole module or of one node.
std::string to_wgsl(const Program& program);
std::string to_wgsl(const Store& store, Node node);

}  // namespace shadestep
