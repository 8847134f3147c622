#include "compiler/graph/edge_labels.h"

#include <algorithm>
#include <cmath>

#include "compiler/graph/listed_module.h"

namespace shadestep::graph {
namespace {

constexpr float label_height = 13;
constexpr float label_column = 6.3F;
constexpr size_t room_for_count = 4;
constexpr float sample_gap = 4;
constexpr size_t most_samples_tried = 24;
constexpr size_t most_samples = 120;  // At each end of an edge.
constexpr size_t most_obstacles = 200;

GraphBox grown(const GraphBox& box, float margin) {
  return {{box.min.x - margin, box.min.y - margin}, {box.max.x + margin, box.max.y + margin}};
}

float shared_area(const GraphBox& a, const GraphBox& b) {
  return std::max(std::min(a.max.x, b.max.x) - std::max(a.min.x, b.min.x), 0.0F) *
         std::max(std::min(a.max.y, b.max.y) - std::max(a.min.y, b.min.y), 0.0F);
}

// Evenly spaced from the start of a line.
std::vector<GraphPoint> samples_of(std::span<const GraphPoint> line) {
  std::vector<GraphPoint> samples;
  float ahead = 0;
  for (size_t i = 1; i < line.size(); ++i) {
    const float length = distance(line[i - 1], line[i]);
    while (ahead < length && samples.size() < most_samples) {
      samples.push_back(between(line[i - 1], line[i], ahead / length));
      ahead += sample_gap;
    }
    ahead = std::max(ahead - length, 0.0F);
  }
  return samples;
}

// What lies near one edge's label.
struct LabelObstacles {
  std::vector<GraphBox> boxes;
  std::vector<GraphPoint> points;

  float cost_of(const GraphBox& label) const {
    const GraphBox kept_clear = grown(label, 2);
    float cost = 0;
    for (const GraphBox& box : boxes) {
      cost += shared_area(label, box) / 4;
    }
    for (const GraphPoint point : points) {
      cost += kept_clear.contains(point) ? 12.0F : 0.0F;
    }
    return cost;
  }
};

GraphBox place_label(EdgeRoute& route, std::span<const GraphPoint> own, float width,
                     const LabelObstacles& obstacles) {
  GraphBox best;
  float least = INFINITY;
  for (size_t nth = 0; nth < std::min(own.size(), most_samples_tried); ++nth) {
    for (const float drop : {0.0F, -4.0F, 4.0F, -9.0F, 9.0F}) {
      for (const float shift : {5.0F, -5.0F, 11.0F, -11.0F}) {
        const GraphPoint at{own[nth].x + shift, own[nth].y + drop};
        const float left = shift < 0 ? at.x - width : at.x;
        const GraphBox box{{left, at.y - label_height / 2},
                           {left + width, at.y + label_height / 2}};
        const float cost = obstacles.cost_of(box) + std::abs(static_cast<float>(nth) - 3) / 2 +
                           (std::abs(drop) + std::abs(shift)) / 4;
        if (cost < least) {
          least = cost;
          best = box;
          route.label = at;
          route.label_on_left = shift < 0;
        }
      }
    }
  }
  return best;
}

}  // namespace

void place_labels(const FlowGraph& graph, GraphLayout& layout) {
  std::vector<std::vector<GraphPoint>> samples;
  std::vector<GraphPoint> by_height;
  for (size_t i = 0; i < graph.edges.size(); ++i) {
    std::vector<GraphPoint> line = layout.edges[i].line;
    line.push_back(layout.edges[i].arrow[0]);
    std::vector<GraphPoint> from_start = samples_of(line);
    std::ranges::reverse(line);
    std::vector<GraphPoint> from_end = samples_of(line);
    by_height.insert(by_height.end(), from_start.begin(), from_start.end());
    if (from_start.size() == most_samples) {
      by_height.insert(by_height.end(), from_end.begin(), from_end.end());
    }
    // The edges of a switch start too close together to be told apart there.
    const std::optional<uint32_t> inside = graph.blocks[graph.edges[i].from].construct;
    const bool is_case = inside && graph.constructs[*inside].kind == ConstructKind::switch_ &&
                         graph.constructs[*inside].header == graph.edges[i].from;
    samples.push_back(std::move(is_case ? from_end : from_start));
  }
  std::ranges::sort(by_height, {}, &GraphPoint::y);
  std::vector<GraphBox> boxes = layout.blocks;
  for (size_t i = 0; i < graph.edges.size(); ++i) {
    if (samples[i].empty() || (graph.edges[i].label.empty() && !graph.edges[i].back)) {
      continue;
    }
    const float width =
        static_cast<float>(columns_of(graph.edges[i].label) + room_for_count) * label_column;
    const GraphPoint start = samples[i].front();
    const GraphBox near = grown({start, start}, most_samples_tried * sample_gap + width);
    LabelObstacles obstacles;
    std::ranges::copy_if(boxes, std::back_inserter(obstacles.boxes),
                         [&](const GraphBox& box) { return shared_area(box, near) > 0; });
    std::copy_if(std::ranges::lower_bound(by_height, near.min.y, {}, &GraphPoint::y),
                 std::ranges::lower_bound(by_height, near.max.y, {}, &GraphPoint::y),
                 std::back_inserter(obstacles.points),
                 [&](GraphPoint point) { return near.contains(point); });
    obstacles.points.resize(std::min(obstacles.points.size(), most_obstacles));
    const GraphBox label = place_label(layout.edges[i], samples[i], width, obstacles);
    boxes.push_back(label);
    layout.whole.min.x = std::min(layout.whole.min.x, label.min.x);
    layout.whole.max.x = std::max(layout.whole.max.x, label.max.x);
  }
}

}  // namespace shadestep::graph
