#include "ui/tree/tree_diff.h"

#include <algorithm>

#include "compiler/print/matching.h"

namespace shadestep::ui {
namespace {

// One with more edits takes several pictures. A struct's all lie in one row.
size_t most_edits_for(Node statement) { return statement.is(Kind::structure) ? 6 : 10; }

Node node_of(const EditLine& line, size_t side) {
  return side == side_before ? line.edit.before : line.edit.after;
}

}  // namespace

TreeSide::TreeSide(const PrintedStep& step)
    : step_(step), by_id_(step.program.root().id() + 1, no_place) {
  for (NodePlace place = 0; place < step.printed.nodes.size(); ++place) {
    by_id_[node(place).id()] = place;
  }
}

NodePlace TreeSide::place_of(Node wanted) const {
  wanted = wanted ? visible(wanted) : wanted;
  const NodePlace place = wanted && wanted.id() < by_id_.size() ? by_id_[wanted.id()] : no_place;
  return place != no_place && node(place) == wanted ? place : no_place;
}

NodePlace TreeSide::parent(NodePlace place) const {
  NodePlace above = printed(place).parent;
  // A continuing block prints inside its loop's body.
  if (const Node loop = node(printed(above).parent);
      loop.is(Kind::loop) && loop.child(1) == node(place)) {
    return printed(above).parent;
  }
  while (visible(node(above)) != node(above)) {
    above = printed(above).parent;
  }
  return above;
}

std::vector<NodePlace> TreeSide::children(NodePlace place) const {
  std::vector<NodePlace> found;
  for (const Node child : node(place).children()) {
    if (const NodePlace at = place_of(child); at != no_place) {
      found.push_back(at);
    }
  }
  std::ranges::sort(found);
  return found;
}

NodePlace TreeSide::statement(NodePlace place) const {
  while (!node(parent(place)).is(Kind::block | Kind::module)) {
    place = parent(place);
  }
  return place;
}

NodePlace TreeSide::common_ancestor(NodePlace a, NodePlace b) const {
  while (a != b) {
    NodePlace& later = a > b ? a : b;
    later = parent(later);
  }
  return a;
}

TreeDiff::TreeDiff(std::shared_ptr<const StepView> view, bool with_respellings)
    : view_(std::move(view)), sides_{TreeSide(view_->before), TreeSide(view_->after)} {
  const TreeSide& after = sides_[side_after];
  for (NodePlace place = 0; place < view_->after.changes.size(); ++place) {
    if (after.change(place) == Change::inside && visible(after.node(place)) == after.node(place)) {
      rebuilt_as_.emplace(source_of(place), place);
    }
  }
  std::vector<const EditLine*> drawn;
  for (const std::vector<EditLine>* lines : {&view_->edits, &view_->respellings}) {
    for (const EditLine& line : *lines) {
      for (const size_t side : both_sides) {
        edits_[side].emplace(sides_[side].place_of(node_of(line, side)), PlacedEdit{&line});
      }
      if (!line.edit.respelling || with_respellings || view_->edits.empty()) {
        drawn.push_back(&line);
      }
    }
  }
  for (auto& edits : edits_) {
    edits.erase(no_place);
  }
  sort_into_rewrites(std::move(drawn));
}

PlacedEdit TreeDiff::edit_at(size_t side, NodePlace place) const {
  const auto found = edits_[side].find(place);
  return found != edits_[side].end() ? found->second : PlacedEdit{};
}

NodePlace TreeDiff::source_of(NodePlace after) const {
  return sides_[side_before].place_of(
      ancestor_in(view_->before.program, sides_[side_after].node(after)));
}

NodePlace TreeDiff::counterpart(size_t side, NodePlace place) const {
  const Change change = sides_[side].change(place);
  if (change != Change::inside) {
    return change == Change::none ? sides_[1 - side].place_of(sides_[side].node(place)) : no_place;
  }
  if (side == side_after) {
    return source_of(place);
  }
  const auto found = rebuilt_as_.find(place);
  return found != rebuilt_as_.end() ? found->second : no_place;
}

// The parts of a rewrite were all made from one node.
NodePlace TreeDiff::outermost_part(NodePlace added) const {
  const TreeSide& after = sides_[side_after];
  NodePlace outermost = added;
  for (NodePlace at = added; after.change(at) == Change::edited; at = after.parent(at)) {
    outermost = source_of(at) == source_of(added) ? at : outermost;
  }
  return outermost;
}

NodePlace TreeDiff::rewritten_statement(NodePlace added) const {
  const TreeSide& before = sides_[side_before];
  const TreeSide& after = sides_[side_after];
  const NodePlace statement = after.statement(added);
  if (after.change(statement) == Change::inside) {
    return before.statement(counterpart(side_after, statement));
  }
  const NodePlace source = source_of(added);
  if (source == no_place || source == 0) {
    return no_place;
  }
  // A helper that a function needed would be lost beside all of that function.
  const bool is_helper = after.parent(added) == 0 &&
                         (before.parent(source) != 0 || before.node(source).is(Kind::function));
  return is_helper ? no_place : before.statement(source);
}

void TreeDiff::sort_into_rewrites(std::vector<const EditLine*> edits) {
  if (edits.size() > view_->edits.size()) {
    std::ranges::stable_sort(edits, {}, &EditLine::line);
  }
  // The latest rewrite of each statement before, and of each declaration that is new.
  std::array<std::unordered_map<NodePlace, size_t>, 2> open;
  for (const EditLine* line : edits) {
    const NodePlace removed = sides_[side_before].place_of(line->edit.before);
    const NodePlace part =
        line->removed() ? no_place : outermost_part(sides_[side_after].place_of(line->edit.after));
    const NodePlace statement =
        removed != no_place ? sides_[side_before].statement(removed) : rewritten_statement(part);
    const auto [known, is_new] = statement != no_place ? open[side_before].try_emplace(statement)
                                                       : open[side_after].try_emplace(part);
    const Node holder =
        statement != no_place ? sides_[side_before].node(statement) : sides_[side_after].node(part);
    if (is_new || rewrites_[known->second].edits.size() == most_edits_for(holder)) {
      known->second = rewrites_.size();
      rewrites_.push_back({statement});
      first_rewrite_of_.emplace(statement, known->second);
    }
    rewrites_[known->second].edits.push_back(line);
    for (const size_t side : both_sides) {
      if (const Node node = node_of(*line, side)) {
        edits_[side][sides_[side].place_of(node)].rewrite = known->second;
      }
    }
  }
  first_rewrite_of_.erase(no_place);
}

std::optional<size_t> TreeDiff::rewrite_at(size_t side, NodePlace place) const {
  const TreeSide& tree = sides_[side];
  NodePlace statement = tree.statement(place);
  for (NodePlace at = place; at != 0 && (at >= statement || tree.change(at) == Change::edited);
       at = tree.parent(at)) {
    if (const std::optional<size_t> rewrite = edit_at(side, at).rewrite) {
      return rewrite;
    }
  }
  statement = side == side_before ? statement : counterpart(side, statement);
  const auto found = first_rewrite_of_.find(statement);
  return found != first_rewrite_of_.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace shadestep::ui
