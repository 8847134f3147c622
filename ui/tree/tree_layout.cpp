// Each subtree is pushed as close to its left sibling as their outlines allow. A box with a line to
// the other tree keeps a narrow column free below it, so no line passes behind a box.

#include "ui/tree/tree_layout.h"

#include <algorithm>
#include <climits>

namespace shadestep::ui {
namespace {

constexpr int box_height = 24;
constexpr int box_padding = 7;
constexpr int level_pitch = 52;
constexpr int sibling_gap = 10;
constexpr int picture_margin = 14;
constexpr int heading_height = 28;
constexpr int side_gap = 28;
constexpr int lane_pitch = 10;
constexpr int badge_radius = 7;
constexpr int small_column = 6;
constexpr int bold_line = 8;
// Lines that cross are easier to follow in different colours.
constexpr std::array move_hues{TreeHue::moved, TreeHue::number, TreeHue::type, TreeHue::keyword};

struct Stretch {
  int left = 0;
  int right = 0;
};
// For each level from a box down, how far its subtree reaches from the box's centre.
using Contour = std::vector<Stretch>;

int label_width(const TreeBox& box) {
  uint32_t columns = 0;
  for (const NodeLabel& run : box.label) {
    columns += column_of(run.text, run.text.size());
  }
  // Badges lie across its left and right edges.
  const bool has_badge = box.mark != BoxMark::none || box.reason != 0;
  return std::max(static_cast<int>(columns), 2) * tree_column +
         2 * (box_padding + (has_badge ? 4 : 0));
}

int role_width(const TreeBox& box) { return static_cast<int>(box.role.size()) * small_column + 10; }

TreeHue hue_of(BoxMark mark) {
  return std::array{TreeHue::faint, TreeHue::added, TreeHue::removed, TreeHue::other_edits}.at(
      static_cast<size_t>(mark));
}

TreeRect around(TreePoint centre, int half_width, int half_height) {
  return {{centre.x - half_width, centre.y - half_height},
          {centre.x + half_width, centre.y + half_height}};
}

// The signs are lines, so that they need no font and cannot be taken for operators.
void add_sign(ShapeLayer& layer, TreePoint at, BoxMark mark) {
  constexpr int arm = 4;
  layer.plates.push_back({around(at, badge_radius, badge_radius), badge_radius, hue_of(mark)});
  const auto stroke = [&](TreePoint from, TreePoint to) {
    layer.lines.push_back(
        {{{at.x + from.x, at.y + from.y}, {at.x + to.x, at.y + to.y}}, TreeHue::page, bold_line});
  };
  if (mark == BoxMark::other_edits) {
    return layer.plates.push_back({around(at, 2, 2), 2, TreeHue::page});
  }
  stroke({-arm, 0}, {arm, 0});
  if (mark == BoxMark::added) {
    stroke({0, -arm}, {0, arm});
  }
}

// The same path with its right angles cut off.
std::vector<TreePoint> chamfered(const std::vector<TreePoint>& path) {
  static constexpr int cut = 4;
  const auto towards = [](TreePoint from, TreePoint to) {
    return TreePoint{from.x + std::clamp((to.x - from.x) / 2, -cut, cut),
                     from.y + std::clamp((to.y - from.y) / 2, -cut, cut)};
  };
  std::vector<TreePoint> points{path.front()};
  for (size_t i = 1; i + 1 < path.size(); ++i) {
    points.insert(points.end(), {towards(path[i], path[i - 1]), towards(path[i], path[i + 1])});
  }
  points.push_back(path.back());
  return points;
}

class TreeArranger {
 public:
  explicit TreeArranger(const TreePicture& picture)
      : picture_(picture), places_(picture.boxes.size()) {
    layout_.boxes.resize(picture.boxes.size());
    for (const TreeMove move : picture.moves) {
      places_[move.from].has_line = places_[move.to].has_line = true;
    }
    for (size_t box = 0; box < places_.size(); ++box) {
      const TreeBox& each = picture.boxes[box];
      places_[box].level = each.parent == box ? 0 : places_[each.parent].level + 1;
      levels_[each.side] = std::max(levels_[each.side], places_[box].level + 1);
    }
  }

  TreeLayout run(TreeArrangement arrangement) {
    const bool stacked = arrangement == TreeArrangement::stacked;
    const int lanes = static_cast<int>(picture_.moves.size()) * lane_pitch;
    const int below = lanes == 0 ? 0 : lanes + lane_pitch;
    const TreePoint first{picture_margin + (stacked ? lanes : 0), picture_margin / 2};
    const TreeRect before = place_side(side_before, first);
    const TreeRect after =
        place_side(side_after, stacked ? TreePoint{first.x, before.max.y + below + picture_margin}
                                       : TreePoint{before.max.x + side_gap, first.y});
    const int bottom = std::max(before.max.y, after.max.y);
    layout_.size = {std::max(before.max.x, after.max.x) + picture_margin,
                    bottom + below + picture_margin};
    if (!stacked) {
      const int middle = before.max.x + side_gap / 2;
      layout_.layers[0].lines.push_back(
          {{{middle, first.y}, {middle, bottom}}, TreeHue::folded, bold_line});
    }
    for (size_t box = 0; box < places_.size(); ++box) {
      draw_box(box);
    }
    for (size_t i = 0; i < picture_.moves.size(); ++i) {
      const int lane = static_cast<int>(i + 2) * lane_pitch;
      draw_move(i, (stacked ? before.max.y : bottom) + lane, bottom + lane,
                picture_margin + lane - 3 * lane_pitch + lane_pitch / 2);
    }
    return std::move(layout_);
  }

 private:
  struct BoxPlace {
    size_t level = 0;
    int offset = 0;  // Of its centre, from its parent's.
    bool has_line = false;
    int line_offset = 0;  // Of the column in which that runs.
  };

  // Adds `next` at the right of `row`, and returns where its centre comes.
  static int append(Contour& row, const Contour& next) {
    int shift = row.empty() ? 0 : INT_MIN;
    for (size_t level = 0; level < std::min(row.size(), next.size()); ++level) {
      shift = std::max(shift, row[level].right + sibling_gap - next[level].left);
    }
    for (size_t level = 0; level < next.size(); ++level) {
      if (level == row.size()) {
        row.push_back({next[level].left + shift});
      }
      row[level].right = next[level].right + shift;
    }
    return shift;
  }

  Contour arrange(size_t index) {
    const TreeBox& box = picture_.boxes[index];
    Contour below;
    if (places_[index].has_line) {
      below.resize(levels_[box.side] - places_[index].level - 1);
    }
    for (const size_t child : box.children) {
      places_[child].offset = append(below, arrange(child));
    }
    const int centre =
        box.children.empty()
            ? 0
            : (places_[box.children.front()].offset + places_[box.children.back()].offset) / 2;
    for (const size_t child : box.children) {
      places_[child].offset -= centre;
    }
    places_[index].line_offset = -centre;
    const int half = std::max(label_width(box), role_width(box)) / 2;
    Contour contour{{-half - (box.mark != BoxMark::none ? badge_radius - 2 : 0),
                     half + (box.reason != 0 ? badge_radius : 0)}};
    for (const Stretch level : below) {
      contour.push_back({level.left - centre, level.right - centre});
    }
    return contour;
  }

  void place_box(size_t index, TreePoint centre) {
    layout_.boxes[index] = around(centre, label_width(picture_.boxes[index]) / 2, box_height / 2);
    for (const size_t child : picture_.boxes[index].children) {
      place_box(child, {centre.x + places_[child].offset, centre.y + level_pitch});
    }
  }

  // Returns the room that it takes, with its heading.
  TreeRect place_side(size_t side, TreePoint corner) {
    Stretch reach{-3 * tree_column, 3 * tree_column};
    for (const Stretch level : arrange(picture_.roots[side])) {
      reach = {std::min(reach.left, level.left), std::max(reach.right, level.right)};
    }
    const TreePoint root{corner.x - reach.left, corner.y + heading_height + box_height / 2};
    place_box(picture_.roots[side], root);
    layout_.layers[0].texts.push_back({{root.x, corner.y + heading_height / 2 - 5},
                                       {{side == side_before ? "Before" : "After", TreeHue::muted}},
                                       TreeFace::heading});
    return {corner,
            {root.x + reach.right,
             root.y + static_cast<int>(levels_[side] - 1) * level_pitch + box_height / 2}};
  }

  void draw_branch(size_t index) {
    const TreeBox& box = picture_.boxes[index];
    const TreeRect from = layout_.boxes[box.parent];
    const TreePoint top{layout_.boxes[index].centre().x, layout_.boxes[index].min.y};
    // It ends above a role, which it would otherwise strike out.
    const TreePoint end{top.x, top.y - (box.role.empty() ? 0 : 14)};
    layout_.layers[0].lines.push_back({{{from.centre().x, from.max.y}, end}});
    if (!box.role.empty()) {
      layout_.layers[1].texts.push_back(
          {{top.x, top.y - 8}, {{std::string(box.role), TreeHue::muted}}, TreeFace::small});
    }
  }

  void draw_box(size_t index) {
    const TreeBox& box = picture_.boxes[index];
    const TreeRect rect = layout_.boxes[index];
    if (box.parent != index) {
      draw_branch(index);
    }
    const bool is_edited = box.mark == BoxMark::added || box.mark == BoxMark::removed;
    const TreeHue border = is_edited ? hue_of(box.mark) : TreeHue::faint;
    const TreeHue ground = box.is_unchanged ? TreeHue::folded : TreeHue::page;
    std::vector<PlateShape>& plates = layout_.layers[1].plates;
    if (box.is_folded) {
      // A second card behind it says that there is more.
      plates.push_back({{{rect.min.x + 3, rect.min.y + 3}, {rect.max.x + 3, rect.max.y + 3}},
                        5,
                        ground,
                        100,
                        border});
    }
    plates.push_back({rect, 5, ground, 100, border});
    if (is_edited) {
      plates.push_back({rect, 5, border, 15, border});
    }
    TextShape& text = layout_.layers[1].texts.emplace_back(TextShape{rect.centre()});
    for (const NodeLabel& run : box.label) {
      text.runs.push_back({run.text, static_cast<TreeHue>(run.ink)});
    }
    if (box.mark != BoxMark::none) {
      add_sign(layout_.layers[2], {rect.min.x, rect.centre().y}, box.mark);
    }
    if (box.reason != 0) {
      add_reason_badge(layout_.layers[2], {rect.max.x + 1, rect.centre().y}, box.reason);
    }
  }

  // From a box down to a lane. Below a box with children, it first steps aside for them.
  std::vector<TreePoint> descent(size_t index, int lane) const {
    const TreeRect rect = layout_.boxes[index];
    const int x = rect.centre().x + places_[index].line_offset;
    if (picture_.boxes[index].children.empty()) {
      return {{x, rect.max.y + (picture_.boxes[index].is_folded ? 3 : 0)}, {x, lane}};
    }
    const int inner = std::max(x, rect.min.x + box_padding);
    return {{inner, rect.max.y}, {inner, rect.max.y + 10}, {x, rect.max.y + 18}, {x, lane}};
  }

  // If the two lanes differ, the line gets from one to the other in the margin.
  void draw_move(size_t index, int first_lane, int second_lane, int margin) {
    const TreeMove move = picture_.moves[index];
    const TreeHue hue = move_hues.at(index % move_hues.size());
    std::vector<TreePoint> path = descent(move.from, first_lane);
    if (first_lane != second_lane) {
      path.insert(path.end(), {{margin, first_lane}, {margin, second_lane}});
    }
    const std::vector<TreePoint> rise = descent(move.to, second_lane);
    path.insert(path.end(), rise.rbegin(), rise.rend());
    const TreePoint tip = path.back();
    path.back().y += 6;
    // A wider line behind it cuts those that it crosses.
    layout_.layers[0].lines.push_back({chamfered(path), TreeHue::page, 3 * bold_line});
    layout_.layers[0].lines.push_back({chamfered(path), hue, bold_line});
    layout_.layers[2].lines.push_back(
        {{tip, {tip.x + 4, tip.y + 8}, {tip.x - 4, tip.y + 8}}, hue, 0, true});
  }

  const TreePicture& picture_;
  std::vector<BoxPlace> places_;
  std::array<size_t, 2> levels_{};
  TreeLayout layout_;
};

}  // namespace

void add_reason_badge(ShapeLayer& layer, TreePoint centre, size_t number) {
  layer.plates.push_back({around(centre, number < 10 ? 8 : 10, 8), 4, TreeHue::text});
  layer.texts.push_back({centre, {{std::to_string(number), TreeHue::page}}, TreeFace::heading});
}

TreeLayout lay_out_trees(const TreePicture& picture, TreeArrangement arrangement) {
  return TreeArranger(picture).run(arrangement);
}

}  // namespace shadestep::ui
