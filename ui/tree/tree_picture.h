// One rewrite as two small trees of labelled boxes, with what moved between them and why.

#pragma once

#include <string>

#include "ui/tree/node_label.h"
#include "ui/tree/unfolding.h"

namespace shadestep::ui {

enum class BoxMark : uint8_t {
  none,
  added,
  removed,
  other_edits,  // Another rewrite changes something in it.
};

struct TreeBox {
  size_t side = side_before;
  std::vector<NodePlace> places;  // Several for a run of siblings that are folded together.
  size_t parent = 0;              // A root is its own.
  std::vector<size_t> children;
  std::vector<NodeLabel> label;
  std::string_view role;  // What it is to its parent, such as `condition`.
  BoxMark mark = BoxMark::none;
  bool is_folded = false;
  bool is_unchanged = false;  // By this rewrite, with all that is folded into it.
  size_t reason = 0;          // From 1, if an edit begins here.
};

struct TreeMove {
  size_t from = 0;
  size_t to = 0;
};

struct TreePicture {
  std::vector<TreeBox> boxes;  // Parents before their children, and the side before first.
  std::array<size_t, 2> roots{};
  std::vector<TreeMove> moves;
  std::vector<std::string_view> reasons;
  std::string place;  // `line 12, in main`.

  // That of the innermost edit around a box. 0 if there is none.
  size_t reason_for(size_t box) const;
};

TreePicture picture_rewrite(const TreeDiff& diff, size_t rewrite, const TreeFolds& folds = {});

// `Rewrite 2 of 5: line 12, in main`.
std::string picture_title(const TreeDiff& diff, size_t rewrite, const TreePicture& picture);

}  // namespace shadestep::ui
