#include "ui/tree/tree_picture.h"

#include <fmt/core.h>

#include <algorithm>

#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

constexpr uint32_t longest_excerpt = 18;
constexpr uint32_t longest_label = 26;
// More operands, or more statements that are all new or all gone, are folded together.
constexpr size_t most_separate_siblings = 6;
constexpr size_t no_segment = SIZE_MAX;

// The start of a node's text, in the colours that it has in the code.
std::vector<NodeLabel> excerpt_label(const PrintedStep& step, const PrintedNode& printed) {
  Span span = heading_of(step, printed);
  const std::string_view line = step.code.text(span);
  std::string ending = span.end < printed.span.end ? "…}" : "";
  span.end -= line.ends_with(';') || line.ends_with(',') ? 1 : 0;
  if (column_of(line, span.size()) + (ending.empty() ? 0 : 2) > longest_excerpt) {
    span.end = span.begin + offset_at_column(line, longest_excerpt - 1);
    ending = "…";
  }
  const std::span<const Ink> inks = step.code.inks(span);
  std::vector<NodeLabel> runs;
  for (size_t i = 0; i < inks.size(); ++i) {
    if (i == 0 || inks[i] != inks[i - 1]) {
      runs.push_back({"", inks[i]});
    }
    runs.back().text += line[i];
  }
  if (!ending.empty()) {
    runs.push_back({ending, Ink::punctuation});
  }
  return runs;
}

NodeLabel own_label(const TreeSide& tree, NodePlace place) {
  const Node node = tree.node(place);
  const Node parent = tree.node(tree.parent(place));
  if (node.is(Kind::block) && parent.is(Kind::loop) && parent.child(1) == node) {
    return {"continuing", Ink::keyword};
  }
  if (parent.is(Kind::if_) && If{parent}.else_block() == node) {
    return {"else", Ink::keyword};
  }
  NodeLabel label = label_of(tree.step().program, node);
  if (column_of(label.text, label.text.size()) > longest_label) {
    label.text = label.text.substr(0, offset_at_column(label.text, longest_label - 1)) + "…";
  }
  return label;
}

std::string_view noun_for_child(Node parent) {
  switch (parent.kind()) {
    case Kind::block:
      return "statement";
    case Kind::module:
      return "declaration";
    case Kind::structure:
      return "member";
    case Kind::attributes:
      return "attribute";
    default:
      return parent.is_expression() ? "argument" : "part";
  }
}

std::string_view role_in(Node owner, Node child) {
  if (const auto loop = owner.as<Loop>(); loop && !loop.is(Kind::loop)) {
    return child == loop.initializer()  ? "start"
           : child == loop.continuing() ? "update"
           : child == loop.body()       ? "body"
                                        : "condition";
  }
  if (const auto branch = owner.as<If>(); branch && child != branch.else_block()) {
    return child == branch.then_block() ? "then" : "condition";
  }
  return "";
}

class PictureMaker {
 public:
  PictureMaker(const TreeDiff& diff, size_t rewrite, const TreeFolds& folds)
      : diff_(diff), folds_(folds), shown_(unfold_rewrite(diff, rewrite, folds)) {
    statements_[side_before] = diff.rewrites()[rewrite].statement;
    if (statements_[side_before] != no_place) {
      statements_[side_after] = diff.counterpart(side_before, statements_[side_before]);
    }
    for (const EditLine* line : diff.rewrites()[rewrite].edits) {
      if (std::ranges::count(picture_.reasons, line->edit.why) == 0) {
        picture_.reasons.push_back(line->edit.why);
      }
    }
    describe_place(*diff.rewrites()[rewrite].edits.front());
  }

  TreePicture run() {
    for (const size_t side : both_sides) {
      for (size_t index = 0; index < shown_[side].size(); ++index) {
        index_of_[side].emplace(shown_[side][index].place, index);
      }
      find_segments(side);
      box_of_[side].resize(shown_[side].size());
    }
    for (const size_t side : both_sides) {
      picture_.roots[side] = picture_.boxes.size();
      add_box(side, {0}, picture_.roots[side]);
    }
    find_moves();
    return std::move(picture_);
  }

 private:
  const TreeSide& tree(size_t side) const { return diff_.side(side); }

  void describe_place(const EditLine& first) {
    const TreeSide& side = tree(first.removed() ? side_before : side_after);
    NodePlace global = side.place_of(first.node());
    while (side.parent(global) != 0) {
      global = side.parent(global);
    }
    picture_.place = fmt::format("line {}", first.line + 1);
    if (side.node(global).is_declaration() && side.node(global) != first.node()) {
      picture_.place += fmt::format(", in {}", side.step().program.name(side.node(global)));
    }
  }

  std::optional<size_t> partner_of(size_t side, size_t index) const {
    const auto found = index_of_[1 - side].find(shown_[side][index].partner);
    return found != index_of_[1 - side].end() ? std::optional(found->second) : std::nullopt;
  }

  bool is_apart(size_t side, const ShownNode& node) const {
    return node.place == statements_[side] ||
           std::ranges::count(folds_.apart, tree(side).node(node.place)) > 0 ||
           (node.partner != no_place &&
            std::ranges::count(folds_.apart, tree(1 - side).node(node.partner)) > 0);
  }

  bool can_join_run(size_t side, const ShownNode& node) const {
    const Node holder = tree(side).node(tree(side).parent(node.place));
    const bool is_long = holder.children().size() > most_separate_siblings;
    const bool is_list = holder.is(Kind::block | Kind::module | Kind::structure | Kind::function);
    return node.children.empty() && node.edit == nullptr && !is_apart(side, node) &&
           (is_long || (is_list && (!node.is_edited || node.partner != no_place)));
  }

  // A segment is a stretch of siblings that could be folded together, as far as one side knows.
  void find_segments(size_t side) {
    segments_[side].assign(shown_[side].size(), 0);
    size_t segment = 0;
    for (const ShownNode& parent : shown_[side]) {
      const ShownNode* last = nullptr;
      for (const size_t index : parent.children) {
        const ShownNode& node = shown_[side][index];
        const bool joins = can_join_run(side, node);
        const bool continues = joins && last != nullptr && last->is_edited == node.is_edited &&
                               tree(side).parent(last->place) == tree(side).parent(node.place);
        segments_[side][index] = continues ? segment : ++segment;
        last = joins ? &node : nullptr;
      }
    }
  }

  // Siblings are one box where their partners are too.
  std::vector<std::vector<size_t>> runs_in(size_t side, const std::vector<size_t>& siblings) const {
    std::vector<std::vector<size_t>> runs;
    size_t other_segment = no_segment;
    for (const size_t index : siblings) {
      const std::optional<size_t> partner = partner_of(side, index);
      const size_t other = partner ? segments_[1 - side][*partner] : no_segment;
      if (runs.empty() || segments_[side][runs.back().back()] != segments_[side][index] ||
          (partner && other_segment != no_segment && other != other_segment)) {
        runs.emplace_back();
        other_segment = no_segment;
      }
      runs.back().push_back(index);
      other_segment = partner ? other : other_segment;
    }
    return runs;
  }

  // Whether these only stand near the rewrite, in the block or the module that holds it.
  bool is_surroundings(size_t side, const std::vector<size_t>& run) const {
    const ShownNode& first = shown_[side][run.front()];
    const std::optional<size_t> partner = partner_of(side, run.front());
    return run.front() != 0 && first.parent == 0 && !shown_[side][0].is_edited &&
           !first.is_edited && can_join_run(side, first) &&
           (!partner || shown_[1 - side][*partner].parent == 0) &&
           tree(side).node(tree(side).parent(first.place)).is(Kind::block | Kind::module);
  }

  bool has_marks(size_t side, NodePlace place) const {
    return place != no_place && tree(side).change(place) != Change::none &&
           std::ranges::any_of(marks_in(tree(side).step(), tree(side).printed(place).span),
                               [](const Mark& mark) { return !mark.respelling; });
  }

  BoxMark mark_of(size_t side, const std::vector<size_t>& run) const {
    const ShownNode& first = shown_[side][run.front()];
    if (first.is_edited) {
      return side == side_before ? BoxMark::removed : BoxMark::added;
    }
    const auto is_touched = [&](size_t index) {
      const ShownNode& node = shown_[side][index];
      // Where its partner is open, that shows the edits.
      const std::optional<size_t> partner = partner_of(side, index);
      const bool hides =
          node.children.empty() && (!partner || shown_[1 - side][*partner].children.empty());
      return (hides || tree(side).change(node.place) == Change::edited) &&
             (has_marks(side, node.place) || has_marks(1 - side, node.partner));
    };
    return !is_surroundings(side, run) && std::ranges::any_of(run, is_touched)
               ? BoxMark::other_edits
               : BoxMark::none;
  }

  std::vector<NodeLabel> label_for(size_t side, const std::vector<size_t>& run) const {
    const ShownNode& first = shown_[side][run.front()];
    const Node holder = tree(side).node(tree(side).parent(first.place));
    if (is_surroundings(side, run)) {
      return {{fmt::format("{} more", run.size()), Ink::punctuation}};
    }
    if (run.size() > 1) {
      return {{counted(run.size(), noun_for_child(holder)), Ink::punctuation}};
    }
    if (!first.children.empty() || tree(side).node(first.place).is(Kind::module | Kind::block)) {
      return {own_label(tree(side), first.place)};
    }
    return excerpt_label(tree(side).step(), tree(side).printed(first.place));
  }

  // Only the first box of a body says what it is.
  std::string_view role_of(size_t side, const ShownNode& node, size_t parent_box) const {
    const NodePlace owner = shown_[side][node.parent].place;
    const NodePlace holder = tree(side).parent(node.place);
    const std::string_view role =
        role_in(tree(side).node(owner), tree(side).node(holder == owner ? node.place : holder));
    const bool is_said = std::ranges::any_of(picture_.boxes[parent_box].children, [&](size_t box) {
      return picture_.boxes[box].role == role;
    });
    return is_said ? "" : role;
  }

  void add_box(size_t side, const std::vector<size_t>& run, size_t parent_box) {
    const ShownNode& first = shown_[side][run.front()];
    const size_t index = picture_.boxes.size();
    TreeBox box{.side = side,
                .parent = parent_box,
                .label = label_for(side, run),
                .mark = mark_of(side, run),
                .is_folded = run.size() > 1 || is_surroundings(side, run) ||
                             (first.children.empty() && first.can_open),
                .is_unchanged = !first.is_edited && first.children.empty()};
    for (const size_t each : run) {
      box.places.push_back(shown_[side][each].place);
      box_of_[side][each] = index;
    }
    if (first.edit != nullptr) {
      box.reason =
          1 + static_cast<size_t>(std::ranges::find(picture_.reasons, first.edit->edit.why) -
                                  picture_.reasons.begin());
    }
    if (parent_box != index) {
      box.role = role_of(side, first, parent_box);
      picture_.boxes[parent_box].children.push_back(index);
    }
    picture_.boxes.push_back(std::move(box));
    for (const std::vector<size_t>& children : runs_in(side, first.children)) {
      add_box(side, children, index);
    }
  }

  // A node has moved if it hangs from another parent than it did. So has a copy.
  void find_moves() {
    for (size_t after = 1; after < shown_[side_after].size(); ++after) {
      const std::optional<size_t> before = partner_of(side_after, after);
      const ShownNode& node = shown_[side_after][after];
      if (!before || (!node.is_edited && *before != 0 &&
                      partner_of(side_after, node.parent) == shown_[side_before][*before].parent)) {
        continue;
      }
      const TreeMove move{box_of_[side_before][*before], box_of_[side_after][after]};
      if (std::ranges::none_of(picture_.moves, [&](TreeMove known) {
            return known.from == move.from && known.to == move.to;
          })) {
        picture_.moves.push_back(move);
      }
    }
  }

  const TreeDiff& diff_;
  const TreeFolds& folds_;
  ShownTrees shown_;
  std::array<NodePlace, 2> statements_{no_place, no_place};  // The one that is rewritten.
  TreePicture picture_;
  // These three are about the nodes in `shown_`.
  std::array<std::unordered_map<NodePlace, size_t>, 2> index_of_;
  std::array<std::vector<size_t>, 2> segments_;
  std::array<std::vector<size_t>, 2> box_of_;
};

}  // namespace

size_t TreePicture::reason_for(size_t box) const {
  const auto is_edited = [&](size_t at) {
    return boxes[at].mark == BoxMark::added || boxes[at].mark == BoxMark::removed;
  };
  while (boxes[box].reason == 0 && is_edited(box) && boxes[box].parent != box) {
    box = boxes[box].parent;
  }
  return boxes[box].reason;
}

TreePicture picture_rewrite(const TreeDiff& diff, size_t rewrite, const TreeFolds& folds) {
  return PictureMaker(diff, rewrite, folds).run();
}

std::string picture_title(const TreeDiff& diff, size_t rewrite, const TreePicture& picture) {
  return fmt::format("Rewrite {} of {}: {}", rewrite + 1, diff.rewrites().size(), picture.place);
}

}  // namespace shadestep::ui
