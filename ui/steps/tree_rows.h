// A step's syntax tree as rows that open and close.

#pragma once

#include <map>
#include <vector>

#include "ui/steps/step_view.h"

namespace shadestep::ui {

struct TreeRow {
  size_t node = 0;  // In Printed::nodes.
  uint32_t depth = 0;
  bool has_children = false;
  bool open = false;
};

// What the user has opened or closed, by index. Other nodes are open if a change lies inside them.
using Openings = std::map<size_t, bool>;

std::vector<TreeRow> lay_out_tree(const DiffSide& side, const Openings& openings);
// Opens everything above a node.
void open_path(Openings& openings, const Printed& printed, size_t node);

}  // namespace shadestep::ui
