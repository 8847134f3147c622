// A step's two trees, and its edits sorted into rewrites that can each be drawn by itself.

#pragma once

#include <array>
#include <memory>
#include <unordered_map>
#include <vector>

#include "ui/steps/step_view.h"

namespace shadestep::ui {

// An index in Printed::nodes, of a node that prints: no load and no conversion.
using NodePlace = uint32_t;
constexpr NodePlace no_place = UINT32_MAX;

// These index the arrays of two.
constexpr size_t side_before = 0;
constexpr size_t side_after = 1;
inline constexpr std::array both_sides{side_before, side_after};

class TreeSide {
 public:
  explicit TreeSide(const PrintedStep& step);

  const PrintedStep& step() const { return step_; }
  const PrintedNode& printed(NodePlace place) const { return step_.printed.nodes[place]; }
  Node node(NodePlace place) const { return printed(place).node; }
  Change change(NodePlace place) const { return step_.changes[place]; }

  NodePlace place_of(Node node) const;
  // The module is its own.
  NodePlace parent(NodePlace place) const;
  // In the order of the text.
  std::vector<NodePlace> children(NodePlace place) const;
  // The statement, or the declaration of the module, that it is or lies in.
  NodePlace statement(NodePlace place) const;
  NodePlace common_ancestor(NodePlace a, NodePlace b) const;

 private:
  const PrintedStep& step_;
  std::vector<NodePlace> by_id_;
};

// The edits of one statement or declaration, with whatever was added for it. One that is nested in
// it has a rewrite of its own.
struct DrawnRewrite {
  NodePlace statement = no_place;  // In the tree before. None for a new declaration.
  std::vector<const EditLine*> edits;
};

struct PlacedEdit {
  const EditLine* line = nullptr;
  std::optional<size_t> rewrite;  // None for a respelling that is left out.
};

class TreeDiff {
 public:
  // A step that does nothing but respell literals is drawn with them in any case.
  TreeDiff(std::shared_ptr<const StepView> view, bool with_respellings);

  const StepView& view() const { return *view_; }
  const TreeSide& side(size_t side) const { return sides_[side]; }
  // From the top of the text down.
  const std::vector<DrawnRewrite>& rewrites() const { return rewrites_; }

  // The edit that begins at this very node.
  PlacedEdit edit_at(size_t side, NodePlace place) const;
  // The same node on the other side, unless it was edited.
  NodePlace counterpart(size_t side, NodePlace place) const;
  // The node before that a node after was made from.
  NodePlace source_of(NodePlace after) const;
  // The rewrite that has this node, or another part of its statement.
  std::optional<size_t> rewrite_at(size_t side, NodePlace place) const;

 private:
  NodePlace outermost_part(NodePlace added) const;
  NodePlace rewritten_statement(NodePlace added) const;
  void sort_into_rewrites(std::vector<const EditLine*> edits);

  std::shared_ptr<const StepView> view_;
  std::array<TreeSide, 2> sides_;
  std::unordered_map<NodePlace, NodePlace> rebuilt_as_;
  std::array<std::unordered_map<NodePlace, PlacedEdit>, 2> edits_;
  std::vector<DrawnRewrite> rewrites_;
  std::unordered_map<NodePlace, size_t> first_rewrite_of_;  // By the statement before.
};

}  // namespace shadestep::ui
