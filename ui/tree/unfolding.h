// Which nodes a picture of one rewrite shows by themselves, and which it folds.

#pragma once

#include "ui/tree/tree_diff.h"

namespace shadestep::ui {

// What the user has opened or closed, whatever would be chosen otherwise.
struct TreeFolds {
  std::unordered_map<Node, bool> opened;
  std::vector<Node> apart;  // They join no run of their siblings.
};

struct ShownNode {
  NodePlace place = 0;
  size_t parent = 0;             // The root is its own.
  std::vector<size_t> children;  // None if it is folded.
  // On the other side: the same node, or the one that it is a copy of or was rewritten from.
  NodePlace partner = no_place;
  const EditLine* edit = nullptr;  // One of this rewrite's, that begins here.
  bool is_edited = false;          // This rewrite adds or removes it.
  bool can_open = false;
};

// For each side, parents before their children. The body of a function, a loop or an `if` is left
// out, and its statements hang from that itself.
using ShownTrees = std::array<std::vector<ShownNode>, 2>;

ShownTrees unfold_rewrite(const TreeDiff& diff, size_t rewrite, const TreeFolds& folds);

}  // namespace shadestep::ui
