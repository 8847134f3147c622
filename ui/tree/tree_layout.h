// Where a picture's boxes and lines go, as plain shapes that the window and an SVG both draw.

#pragma once

#include "ui/tree/tree_picture.h"

namespace shadestep::ui {

// The width of a character of a label. All other lengths are in the same unit.
constexpr int tree_column = 8;

struct TreePoint {
  int x = 0;
  int y = 0;
};

struct TreeRect {
  TreePoint min;
  TreePoint max;

  int width() const { return max.x - min.x; }
  int height() const { return max.y - min.y; }
  TreePoint centre() const { return {(min.x + max.x) / 2, (min.y + max.y) / 2}; }
};

// A colour by what it means. The first ones are those of Ink.
enum class TreeHue : uint8_t {
  text,
  muted,
  keyword,
  type,
  function,
  number,
  attribute,
  faint,
  page,
  folded,
  added,
  removed,
  other_edits,
  moved,
};

struct PlateShape {
  TreeRect rect;
  int rounding = 0;
  TreeHue fill = TreeHue::page;
  int fill_percent = 100;
  std::optional<TreeHue> border;
};

struct LineShape {
  std::vector<TreePoint> points;
  TreeHue hue = TreeHue::faint;
  int quarters = 5;  // Its width, in quarters of a unit.
  bool is_filled = false;
};

struct TextRun {
  std::string text;
  TreeHue hue = TreeHue::text;
};

enum class TreeFace : uint8_t { code, small, heading };

struct TextShape {
  TreePoint centre;
  std::vector<TextRun> runs;
  TreeFace face = TreeFace::code;
};

// Drawn in the order of its members.
struct ShapeLayer {
  std::vector<PlateShape> plates;
  std::vector<LineShape> lines;
  std::vector<TextShape> texts;
};

enum class TreeArrangement : uint8_t { side_by_side, stacked };

struct TreeLayout {
  TreePoint size;
  std::vector<TreeRect> boxes;       // Those of the picture.
  std::array<ShapeLayer, 3> layers;  // From the back: lines, boxes, badges.
};

TreeLayout lay_out_trees(const TreePicture& picture, TreeArrangement arrangement);

// A reason's number, as it is drawn on a box.
void add_reason_badge(ShapeLayer& layer, TreePoint centre, size_t number);

}  // namespace shadestep::ui
