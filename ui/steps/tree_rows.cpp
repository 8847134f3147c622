#include "ui/steps/tree_rows.h"

namespace shadestep::ui {

std::vector<TreeRow> lay_out_tree(const DiffSide& side, const Openings& openings) {
  const std::vector<PrintedNode>& nodes = side.printed.nodes;
  // For each node that is on show and open, the depth of its children.
  std::vector<std::optional<uint32_t>> child_depth(nodes.size());
  std::vector<TreeRow> rows;
  if (!nodes.empty()) {
    child_depth[0] = 0;
  }
  for (size_t i = 1; i < nodes.size(); ++i) {
    const std::optional<uint32_t> depth = child_depth[nodes[i].parent];
    if (!depth) {
      continue;
    }
    const auto chosen = openings.find(i);
    // A function's body is all that anyone opens it for.
    const bool by_default = side.changes[i] == Change::inside || nodes[i].node.is(Kind::block);
    const bool has_children = i + 1 < nodes.size() && nodes[i + 1].parent == i;
    const bool open = has_children && (chosen != openings.end() ? chosen->second : by_default);
    rows.push_back({i, *depth, has_children, open});
    if (open) {
      child_depth[i] = *depth + 1;
    }
  }
  return rows;
}

void open_path(Openings& openings, const Printed& printed, size_t node) {
  while (node != 0) {
    node = printed.nodes[node].parent;
    openings[node] = true;
  }
}

}  // namespace shadestep::ui
