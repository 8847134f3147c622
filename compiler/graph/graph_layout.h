// Where each part of a graph goes. Graphviz places the blocks and the constructs, and routes every
// edge but those that go back: each of those runs up the margin of its own loop.

#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "compiler/graph/flow_graph.h"

namespace shadestep::graph {

// A unit is a pixel at the usual size of the text. y runs downwards.
namespace units {
constexpr float column = 7;
constexpr float row = 15;
constexpr float title = 19;
constexpr float padding = 7;  // At the sides of a block.
constexpr float gap = 2;      // Above its first row and below its last.
}  // namespace units

struct GraphPoint {
  float x = 0;
  float y = 0;
};

inline GraphPoint between(GraphPoint a, GraphPoint b, float share) {
  return {std::lerp(a.x, b.x, share), std::lerp(a.y, b.y, share)};
}
inline float distance(GraphPoint a, GraphPoint b) { return std::hypot(b.x - a.x, b.y - a.y); }

struct GraphBox {
  GraphPoint min;
  GraphPoint max;

  float width() const { return max.x - min.x; }
  float height() const { return max.y - min.y; }
  bool contains(GraphPoint point) const {
    return min.x <= point.x && point.x < max.x && min.y <= point.y && point.y < max.y;
  }
};

struct EdgeRoute {
  std::vector<GraphPoint> line;     // It stops at the arrowhead.
  std::array<GraphPoint, 3> arrow;  // Its tip comes first.
  GraphPoint label;                 // Half way down the text, at its end that is nearer the line.
  bool label_on_left = false;
};

struct GraphLayout {
  GraphBox whole;
  // One for each of the graph's.
  std::vector<GraphBox> blocks;
  std::vector<GraphBox> constructs;
  std::vector<EdgeRoute> edges;
  float sign_width = 0;  // Before each row's text, where the graph has changes to mark.

  // As wide as the block.
  GraphBox title(size_t block) const;
  GraphBox row(size_t block, size_t row) const;
};

// A function with more is refused at once.
constexpr size_t most_blocks_to_lay_out = 2000;

Outcome<GraphLayout> lay_out(const FlowGraph& graph);

}  // namespace shadestep::graph
