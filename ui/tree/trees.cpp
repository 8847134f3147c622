#include "ui/tree/trees.h"

#include <algorithm>

namespace shadestep::ui {
namespace {

// Unfolding a run of siblings takes this many out of it.
constexpr size_t siblings_to_unfold = 4;

ComparedTrees compare_trees(const TreeRequest& request) {
  std::shared_ptr<const StepView> view = request.view;
  if (!view) {
    view = std::make_shared<StepView>(
        view_steps(request.lowered->plan, request.earlier, request.later));
  }
  return {request, std::make_shared<TreeDiff>(std::move(view), request.with_respellings)};
}

// The box that is this node, or into which it is folded.
std::optional<size_t> box_holding(const DrawnTrees& drawn, size_t side, NodePlace place) {
  const std::vector<TreeBox>& boxes = drawn.picture.boxes;
  for (NodePlace at = place; at != no_place && at != 0; at = drawn.diff().side(side).parent(at)) {
    const auto found = std::ranges::find_if(boxes, [&](const TreeBox& box) {
      return box.side == side && std::ranges::binary_search(box.places, at);
    });
    if (found != boxes.end()) {
      return at == place || found->is_folded ? std::optional<size_t>(found - boxes.begin())
                                             : std::nullopt;
    }
  }
  return std::nullopt;
}

// The node itself if that side has it, or else what it came from or became there.
std::vector<NodePlace> related_places(const TreeSide& tree, Node selected) {
  if (const NodePlace own = tree.place_of(selected); own != no_place) {
    return {own};
  }
  std::vector<NodePlace> places;
  for (const size_t index : related_nodes(tree.step().printed, selected)) {
    places.push_back(tree.place_of(tree.step().printed.nodes[index].node));
  }
  return places;
}

}  // namespace

Node DrawnTrees::node(size_t box) const {
  return diff().side(picture.boxes[box].side).node(picture.boxes[box].places.front());
}

Trees::Trees(Model& model)
    : Feature(model),
      comparer_(
          [](const TreeRequest& request, const Progress<ComparedTrees>& progress) {
            progress.publish(compare_trees(request));
          },
          model.wake()) {}

bool Trees::has_two_trees() const {
  if (steps_.lowered() == nullptr) {
    return false;
  }
  const Step* base = steps_.base_step();
  return base != nullptr ? base->tree != steps_.current().tree
                         : steps_.current().applies_pass() && steps_.current().changed;
}

TreeRequest Trees::wanted() const {
  const Step& step = steps_.current();
  const Step* base = steps_.base_step();
  if (base == nullptr) {
    return {steps_.compiled().lowered, step.tree - 1, step.tree, steps_.step_view(),
            steps_.shows_respellings,  step.name};
  }
  const auto [earlier, later] =
      base->tree < step.tree ? std::pair(base, &step) : std::pair(&step, base);
  return {steps_.compiled().lowered,
          earlier->tree,
          later->tree,
          nullptr,
          steps_.shows_respellings,
          earlier->name + " to " + later->name};
}

bool Trees::update() {
  const std::optional<ComparedTrees> compared = comparer_.take();
  if (!model_.shows(tree_pane) || !has_two_trees()) {
    comparer_.forget();
    return std::exchange(drawn_, nullptr) != nullptr;
  }
  const TreeRequest request = wanted();
  comparer_.ask(request);
  const bool is_new = compared && compared->request == request;
  if (is_new) {
    take(*compared);
  }
  const bool moved = selection_.changed(steps_.selection().serial);
  if (drawn_ && (moved || is_new)) {
    follow_selection();
  }
  return is_new || (drawn_ && moved);
}

// While the text is being edited, the same rewrite stays on show.
void Trees::take(const ComparedTrees& compared) {
  const size_t count = compared.diff->rewrites().size();
  const bool same_step = drawn_ && drawn_->compared.request.name == compared.request.name;
  if (count == 0) {
    drawn_.reset();
  } else {
    show(compared, same_step ? std::min(drawn_->rewrite, count - 1) : 0);
  }
}

void Trees::show(const ComparedTrees& compared, size_t rewrite) {
  folds_ = {};
  cursor_.reset();
  draw(compared, rewrite);
}

void Trees::draw(const ComparedTrees& compared, size_t rewrite) {
  DrawnTrees drawn{compared, rewrite, picture_rewrite(*compared.diff, rewrite, folds_)};
  drawn.layouts = {lay_out_trees(drawn.picture, TreeArrangement::side_by_side),
                   lay_out_trees(drawn.picture, TreeArrangement::stacked)};
  drawn_ = std::make_shared<DrawnTrees>(std::move(drawn));
  lit_.clear();
}

void Trees::follow_selection() {
  const Node selected = steps_.selection().node;
  const TreeDiff& diff = drawn_->diff();
  const size_t first =
      diff.side(side_before).place_of(selected) != no_place ? side_before : side_after;
  std::optional<size_t> rewrite;
  for (const size_t side : {first, 1 - first}) {
    for (const NodePlace place : related_places(diff.side(side), selected)) {
      rewrite = rewrite ? rewrite : diff.rewrite_at(side, place);
    }
  }
  if (rewrite && rewrite != drawn_->rewrite) {
    show(drawn_->compared, *rewrite);
  }
  light_selection();
  const auto own = std::ranges::find(lit_, selected ? visible(selected) : selected,
                                     [&](size_t box) { return drawn_->node(box); });
  cursor_ = lit_.empty() ? std::nullopt : std::optional(own != lit_.end() ? *own : lit_.front());
}

void Trees::light_selection() {
  lit_.clear();
  for (const size_t side : both_sides) {
    for (const NodePlace place :
         related_places(drawn_->diff().side(side), steps_.selection().node)) {
      if (const std::optional<size_t> box = box_holding(*drawn_, side, place)) {
        lit_.push_back(*box);
      }
    }
  }
}

void Trees::on(const MoveRewrite& command) {
  if (drawn_) {
    const size_t count = drawn_->diff().rewrites().size();
    show(drawn_->compared, (drawn_->rewrite + count + command.direction) % count);
    // The other panes go to it too.
    steps_.on(Select{drawn_->diff().rewrites()[drawn_->rewrite].edits.front()->node()});
    selection_.changed(steps_.selection().serial);
    light_selection();
  }
}

void Trees::on(const PointInTree& command) {
  if (!drawn_ || command.box >= drawn_->picture.boxes.size() ||
      drawn_->compared.request.lowered != steps_.compiled().lowered) {
    return;
  }
  cursor_ = command.box;
  const Node node = drawn_->node(command.box);
  steps_.on(Select{node.is(Kind::module) ? Node{} : node});
  selection_.changed(steps_.selection().serial);
  light_selection();
}

void Trees::on(const MoveInTree& command) {
  if (!drawn_) {
    return;
  }
  if (!cursor_) {
    return on(PointInTree{0});
  }
  const TreeBox& box = drawn_->picture.boxes[*cursor_];
  if (command.arrow == Key::up || command.arrow == Key::down) {
    const size_t below = box.children.empty() ? *cursor_ : box.children.front();
    return on(PointInTree{command.arrow == Key::up ? box.parent : below});
  }
  // Boxes of one level come in the order in which they stand.
  const std::vector<TreeRect>& rects = drawn_->layouts[0].boxes;
  const int direction = command.arrow == Key::right ? 1 : -1;
  for (size_t at = *cursor_ + direction; at < rects.size(); at += direction) {
    if (rects[at].min.y == rects[*cursor_].min.y) {
      return on(PointInTree{at});
    }
  }
  const size_t side = direction == 1 ? side_after : side_before;
  on(PointInTree{side == box.side ? *cursor_ : drawn_->picture.roots[side]});
}

void Trees::on(const OpenInTree& /*command*/) {
  if (!drawn_ || !cursor_) {
    return;
  }
  const TreeBox box = drawn_->picture.boxes[*cursor_];
  const TreeSide& tree = drawn_->diff().side(box.side);
  if (box.places.size() > 1) {
    for (size_t i = 0; i < std::min(box.places.size(), siblings_to_unfold); ++i) {
      folds_.apart.push_back(tree.node(box.places[i]));
    }
  } else {
    folds_.opened[tree.node(box.places[0])] = box.is_folded;
    folds_.apart.push_back(tree.node(box.places[0]));
  }
  draw(drawn_->compared, drawn_->rewrite);
  cursor_ = box.places[0] == 0 ? drawn_->picture.roots[box.side]
                               : box_holding(*drawn_, box.side, box.places[0]);
  light_selection();
}

}  // namespace shadestep::ui
