// The Tree pane without its drawing: the rewrite on show, what is folded in it, and the cursor. It
// works only while its pane is on show.

#pragma once

#include "ui/steps/steps.h"
#include "ui/tree/tree_layout.h"

namespace shadestep::ui {

class Trees;

constexpr ActionId tree_outline_action{"Tree as an outline"};
constexpr ActionId save_tree_action{"Save the tree diff as SVG…"};

struct MoveRewrite {
  using Owner = Trees;
  int direction = 1;
};
// To the parent, the first child, or the next box of the same level in either tree.
struct MoveInTree {
  using Owner = Trees;
  Key arrow = Key::down;
};
// Puts the cursor on a box, and selects its node.
struct PointInTree {
  using Owner = Trees;
  size_t box = 0;
};
// Unfolds the box at the cursor, or folds it.
struct OpenInTree {
  using Owner = Trees;
};

// Two trees of one lowering to compare.
struct TreeRequest {
  std::shared_ptr<const Lowered> lowered;
  size_t earlier = 0;
  size_t later = 0;
  std::shared_ptr<const StepView> view;  // If the steps have it already.
  bool with_respellings = false;
  std::string name;  // `lower-loops`, or `source to lower-loops`.

  bool operator==(const TreeRequest&) const = default;
};

struct ComparedTrees {
  TreeRequest request;
  std::shared_ptr<const TreeDiff> diff;
};

struct DrawnTrees {
  ComparedTrees compared;
  size_t rewrite = 0;
  TreePicture picture;
  std::array<TreeLayout, 2> layouts;  // By TreeArrangement.

  const TreeDiff& diff() const { return *compared.diff; }
  Node node(size_t box) const;
};

class Trees final : public Feature {
 public:
  explicit Trees(Model& model);

  bool update() override;
  bool busy() const override { return comparer_.busy(); }
  void shut_down() override { comparer_.stop(); }

  void on(const MoveRewrite& command);
  void on(const MoveInTree& command);
  void on(const PointInTree& command);
  void on(const OpenInTree& command);

  // Whether the step on show has two trees to compare, its own or by the user's choice.
  bool has_two_trees() const;
  // None until the two have been compared, or if they do not differ.
  const std::shared_ptr<const DrawnTrees>& drawn() const { return drawn_; }
  std::optional<size_t> cursor() const { return cursor_; }
  // The boxes that hold the selection, or what it came from or became.
  const std::vector<size_t>& lit() const { return lit_; }

  bool outline = false;  // Even where there is a diff to draw.

 private:
  TreeRequest wanted() const;
  void take(const ComparedTrees& compared);
  void show(const ComparedTrees& compared, size_t rewrite);
  void draw(const ComparedTrees& compared, size_t rewrite);
  void follow_selection();
  void light_selection();

  Steps& steps_ = model_.get<Steps>();
  std::shared_ptr<const DrawnTrees> drawn_;
  TreeFolds folds_;
  std::optional<size_t> cursor_;
  std::vector<size_t> lit_;
  Watch<uint64_t> selection_;
  Worker<TreeRequest, ComparedTrees> comparer_;
};

}  // namespace shadestep::ui
