#include "ui/tree/unfolding.h"

#include <algorithm>
#include <ranges>
#include <unordered_set>

namespace shadestep::ui {
namespace {

// What is wholly new or wholly gone is opened only as far as these allow.
constexpr size_t most_edited_leaves = 6;
constexpr size_t most_levels = 6;

bool same_but_for_blanks(std::string_view a, std::string_view b) {
  const auto inked = std::views::filter([](char c) { return c != ' ' && c != '\n'; });
  return std::ranges::equal(a | inked, b | inked);
}

class Unfolder {
 public:
  Unfolder(const TreeDiff& diff, size_t rewrite, const TreeFolds& folds)
      : diff_(diff), rewrite_(rewrite), folds_(folds) {}

  ShownTrees run() {
    roots_ = choose_roots();
    for (const EditLine* line : diff_.rewrites()[rewrite_].edits) {
      reveal_edit(side_before, line->edit.before);
      reveal_edit(side_after, line->edit.after);
    }
    unfold(side_after);
    // Only now is it known which copies are on show.
    for (const ShownNode& after : shown_[side_after]) {
      reveal(side_before, after.is_edited ? after.partner : no_place);
    }
    unfold(side_before);
    std::unordered_map<NodePlace, NodePlace> became;
    for (const ShownNode& after : shown_[side_after]) {
      became.emplace(after.partner, after.place);
    }
    for (ShownNode& before : shown_[side_before]) {
      if (const auto found = became.find(before.place); found != became.end()) {
        before.partner = before.partner == no_place ? found->second : before.partner;
      }
    }
    return std::move(shown_);
  }

 private:
  const TreeSide& tree(size_t side) const { return diff_.side(side); }

  void unfold(size_t side) {
    add(side, roots_[side], 0);
    open_while_there_is_room(side);
  }

  // Has all opened that lies between the root and this node, if it is below the root.
  void reveal(size_t side, NodePlace place) {
    if (place == no_place || tree(side).common_ancestor(roots_[side], place) != roots_[side]) {
      return;
    }
    while (place != roots_[side]) {
      place = tree(side).parent(place);
      to_open_[side].insert(place);
    }
  }

  // Whether what moved into an edited node, or out of it, is worth the room. It is not for a
  // parameter, nor for each of many siblings.
  bool shows_survivors(size_t side, NodePlace place) const {
    const Node holder = tree(side).node(tree(side).parent(place));
    return !tree(side).node(place).is(Kind::parameter) &&
           (is_own_edit(side, place) || holder.children().size() <= most_edited_leaves);
  }

  // On the other side, shows where each part below an edited node came from, or went.
  void reveal_survivors(size_t side, NodePlace place) {
    if (!shows_survivors(side, place)) {
      return;
    }
    for (const NodePlace child : tree(side).children(place)) {
      if (tree(side).change(child) != Change::edited) {
        reveal(1 - side, diff_.counterpart(side, child));
      } else if (!is_other_edit(side, child)) {
        reveal_survivors(side, child);
      }
    }
  }

  void reveal_edit(size_t side, Node node) {
    if (const NodePlace place = tree(side).place_of(node); place != no_place) {
      reveal(side, place);
      reveal_survivors(side, place);
    }
  }

  // Whether it is a block whose statements hang from its owner.
  bool is_left_out(size_t side, NodePlace place) const {
    const Node node = tree(side).node(place);
    const Node owner = tree(side).node(tree(side).parent(place));
    if (!node.is(Kind::block) || node.children().empty() ||
        diff_.edit_at(side, place).line != nullptr) {
      return false;
    }
    return owner.is(Kind::function | Kind::case_) ||
           (owner.is(Loop::kinds) && Loop{owner}.body() == node) ||
           (owner.is(Kind::if_) && If{owner}.then_block() == node);
  }

  NodePlace container(size_t side, NodePlace place) const {
    return is_left_out(side, place) ? tree(side).parent(place) : place;
  }

  // On the other side, the nearest node from this one up that is in both trees.
  NodePlace nearest_counterpart(size_t side, NodePlace place) const {
    while (place != 0 && diff_.counterpart(side, place) == no_place) {
      place = tree(side).parent(place);
    }
    return place == 0 ? 0 : diff_.counterpart(side, place);
  }

  // One statement beside the one that it became. If that would show too little, what holds them.
  std::array<NodePlace, 2> choose_roots() const {
    const DrawnRewrite& rewrite = diff_.rewrites()[rewrite_];
    const NodePlace before = rewrite.statement;
    std::vector<NodePlace> statements;
    for (const EditLine* line : rewrite.edits) {
      if (!line->removed()) {
        statements.push_back(
            tree(side_after).statement(tree(side_after).place_of(line->edit.after)));
      }
    }
    if (before != no_place && diff_.counterpart(side_before, before) != no_place) {
      statements.push_back(tree(side_after).statement(diff_.counterpart(side_before, before)));
    }
    if (statements.empty()) {
      const NodePlace holder = container(side_before, tree(side_before).parent(before));
      return {holder, container(side_after, nearest_counterpart(side_before, holder))};
    }
    NodePlace after = statements.front();
    for (const NodePlace each : statements) {
      after = tree(side_after).common_ancestor(after, each);
    }
    const bool is_one_statement = std::ranges::count(statements, after) > 0;
    if (is_one_statement && before != no_place && !tree(side_before).children(before).empty()) {
      return {before, after};
    }
    after = container(side_after, is_one_statement ? tree(side_after).parent(after) : after);
    const NodePlace around = nearest_counterpart(side_after, after);
    if (before == no_place || (around != 0 && tree(side_after).change(after) != Change::edited)) {
      return {container(
                  side_before,
                  tree(side_before).common_ancestor(around, before == no_place ? around : before)),
              after};
    }
    return {container(side_before, tree(side_before).parent(before)), after};
  }

  // A function's signature, or the type of a constructor or a variable, counts only if it changed.
  bool is_in_label(size_t side, NodePlace parent, NodePlace child) const {
    const Node node = tree(side).node(parent);
    if (node.is(Kind::construct)) {
      return tree(side).node(child) == node.child(0) && !is_own_edit(side, child) &&
             !to_open_[side].contains(child);
    }
    if (node.is(Variable::kinds) && tree(side).node(child) == Variable{node}.type_name()) {
      const NodePlace other = diff_.counterpart(side, parent);
      return other != no_place && tree(1 - side).node(other).child(1) == node.child(1) &&
             tree(side).change(parent) == Change::inside;
    }
    return node.is(Kind::function) && tree(side).node(child) != Function{node}.body() &&
           tree(side).change(parent) != Change::edited && !changes_signature();
  }

  bool changes_signature() const {
    return std::ranges::any_of(diff_.rewrites()[rewrite_].edits, [&](const EditLine* line) {
      const TreeSide& side = tree(line->removed() ? side_before : side_after);
      const NodePlace place = side.place_of(line->node());
      return side.statement(place) != place && side.node(side.statement(place)).is(Kind::function);
    });
  }

  std::vector<NodePlace> children_to_show(size_t side, NodePlace place) const {
    std::vector<NodePlace> found;
    for (const NodePlace child : tree(side).children(place)) {
      if (is_left_out(side, child)) {
        std::ranges::copy(tree(side).children(child), std::back_inserter(found));
      } else if (!is_in_label(side, place, child)) {
        found.push_back(child);
      }
    }
    return found;
  }

  bool is_own_edit(size_t side, NodePlace place) const {
    return diff_.edit_at(side, place).rewrite == rewrite_;
  }
  bool is_other_edit(size_t side, NodePlace place) const {
    return diff_.edit_at(side, place).line != nullptr && !is_own_edit(side, place);
  }

  // Whether an edited node is, after, a copy of a node before; or, before, what was copied.
  bool is_copy(size_t side, NodePlace place) const {
    if (side == side_before) {
      return copied_.contains(place);
    }
    const NodePlace source = diff_.source_of(place);
    return source != no_place &&
           same_but_for_blanks(
               diff_.view().before.code.text(tree(side_before).printed(source).span),
               diff_.view().after.code.text(tree(side_after).printed(place).span));
  }

  // Whether something below an edited node is, or stands for, a node of the other side.
  bool holds_survivor(size_t side, NodePlace place) const {
    return std::ranges::any_of(tree(side).children(place), [&](NodePlace child) {
      return tree(side).change(child) != Change::edited || is_other_edit(side, child) ||
             holds_survivor(side, child);
    });
  }

  size_t add(size_t side, NodePlace place, size_t parent) {
    const size_t index = shown_[side].size();
    ShownNode node{place, parent, {}, diff_.counterpart(side, place)};
    node.edit = is_own_edit(side, place) ? diff_.edit_at(side, place).line : nullptr;
    const bool is_edited = tree(side).change(place) == Change::edited;
    node.is_edited =
        node.edit != nullptr ||
        (is_edited && index != 0 && !is_other_edit(side, place) && shown_[side][parent].is_edited);
    const bool copy = node.is_edited && is_copy(side, place);
    if (side == side_after && (copy || is_other_edit(side, place))) {
      // Of what another rewrite made, only what holds its replacement stands for the old node.
      const NodePlace source = diff_.source_of(place);
      const PlacedEdit old = diff_.edit_at(side_before, source);
      const NodePlace successor = old.line ? tree(side).place_of(old.line->edit.after) : no_place;
      const bool stands_for_it =
          successor != no_place && tree(side).common_ancestor(place, successor) == place;
      node.partner = copy || stands_for_it ? source : no_place;
      copied_.insert(copy ? node.partner : no_place);
    }
    node.can_open = std::ranges::any_of(tree(side).node(place).children(),
                                        [](Node child) { return static_cast<bool>(child); });
    const auto chosen = folds_.opened.find(tree(side).node(place));
    const bool must_open =
        (index == 0 && tree(side).change(place) != Change::none) ||
        to_open_[side].contains(place) ||
        (node.is_edited && !copy && shows_survivors(side, place) && holds_survivor(side, place));
    // The text of these is shorter than their trees.
    const bool is_brief = tree(side).node(place).is(Kind::parameter | Kind::struct_member |
                                                    Kind::attributes | Kind::type_name);
    may_open_[side].push_back(node.is_edited && !copy && !is_brief &&
                              chosen == folds_.opened.end());
    shown_[side].push_back(std::move(node));
    if (chosen != folds_.opened.end() ? chosen->second : must_open) {
      open(side, index);
    }
    return index;
  }

  void open(size_t side, size_t index) {
    for (const NodePlace child : children_to_show(side, shown_[side][index].place)) {
      const size_t added = add(side, child, index);
      shown_[side][index].children.push_back(added);
    }
    shown_[side][index].can_open = !shown_[side][index].children.empty();
  }

  size_t level_of(size_t side, size_t index) const {
    return index == 0 ? 1 : 1 + level_of(side, shown_[side][index].parent);
  }

  // From the top down, so that the outline of what is new comes before its details.
  void open_while_there_is_room(size_t side) {
    std::vector<ShownNode>& nodes = shown_[side];
    auto leaves = static_cast<size_t>(std::ranges::count_if(
        nodes, [](const ShownNode& node) { return node.is_edited && node.children.empty(); }));
    for (size_t level = 1; level < most_levels; ++level) {
      for (size_t index = 0, end = nodes.size(); index < end; ++index) {
        if (!may_open_[side][index] || !nodes[index].children.empty() ||
            level_of(side, index) != level) {
          continue;
        }
        const size_t count = children_to_show(side, nodes[index].place).size();
        if (count <= 1 || leaves + count - 1 <= most_edited_leaves) {
          leaves += std::max<size_t>(count, 1) - 1;
          open(side, index);
        }
      }
    }
  }

  const TreeDiff& diff_;
  size_t rewrite_;
  const TreeFolds& folds_;
  std::array<NodePlace, 2> roots_{};
  ShownTrees shown_;
  std::array<std::vector<bool>, 2> may_open_;
  std::array<std::unordered_set<NodePlace>, 2> to_open_;
  std::unordered_set<NodePlace> copied_;
};

}  // namespace

ShownTrees unfold_rewrite(const TreeDiff& diff, size_t rewrite, const TreeFolds& folds) {
  return Unfolder(diff, rewrite, folds).run();
}

}  // namespace shadestep::ui
