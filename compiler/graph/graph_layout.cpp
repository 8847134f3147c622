#include "compiler/graph/graph_layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compiler/graph/dot.h"
#include "compiler/graph/edge_labels.h"
#include "compiler/graph/graphviz.h"
#include "compiler/graph/listed_module.h"

namespace shadestep::graph {
namespace {

constexpr float points_an_inch = 72;
constexpr float loop_margin = 15;
constexpr float selection_margin = 6;
constexpr float outer_margin = 8;
constexpr float arrow_length = 7;
constexpr float stub_length = 17;
constexpr size_t most_held_above_foot = 6;
constexpr size_t count_columns = 6;  // Kept free in each title, for how often the block ran.

GraphPoint centre_of(const GraphBox& box) { return between(box.min, box.max, 0.5F); }

GraphPoint size_of(const FlowBlock& block, float sign_width) {
  size_t columns = block.name.size() + std::to_string(block.label).size() + count_columns;
  for (const FlowRow& row : block.rows) {
    columns = std::max(columns, columns_of(row.text));
  }
  const auto rows = static_cast<float>(block.rows.size());
  return {static_cast<float>(columns) * units::column + sign_width + 2 * units::padding,
          units::title + (rows > 0 ? rows * units::row + 2 * units::gap : 0)};
}

bool runs_up_margin(const FlowEdge& edge) {
  return edge.back && edge.change != FlowChange::removed;
}

// Unseen edges. They keep the block that repeats a loop at its foot, where the way back is clear,
// and put what follows a loop below it. Only a function's last block may stand beside one.
std::string ordering_edges(const FlowGraph& graph) {
  std::vector<std::optional<uint32_t>> feet(graph.constructs.size());
  std::vector<bool> goes_on(graph.blocks.size());
  std::vector<bool> stays_in_loop(graph.blocks.size());
  for (const FlowEdge& edge : graph.edges) {
    const std::optional<uint32_t> loop = graph.loop_around(edge.from);
    goes_on[edge.from] = true;
    stays_in_loop[edge.from] =
        stays_in_loop[edge.from] || (loop && !edge.stub && graph.is_inside(edge.to, *loop));
    if (loop && runs_up_margin(edge)) {
      feet[*loop] = edge.from;
    }
  }
  std::string text;
  const auto add = [&](uint32_t above, uint32_t below) {
    text += fmt::format("b{} -> b{} [style=invis, weight=0];\n", above, below);
  };
  // Those that come well before the foot are above it anyway.
  std::vector<size_t> held(graph.constructs.size());
  for (auto block = static_cast<uint32_t>(graph.blocks.size()); block-- > 0;) {
    const std::optional<uint32_t> loop = graph.loop_around(block);
    if (loop && feet[*loop] && !stays_in_loop[block] && ++held[*loop] <= most_held_above_foot) {
      add(block, *feet[*loop]);
    }
  }
  for (size_t i = 0; i < graph.constructs.size(); ++i) {
    const FlowConstruct& construct = graph.constructs[i];
    if (feet[i] && (goes_on[construct.merge] || construct.parent)) {
      add(*feet[i], construct.merge);
    } else if (!graph.blocks[construct.merge].reachable) {
      add(construct.header, construct.merge);
    }
  }
  return text;
}

// The edge's ends as Graphviz has them, from the upper.
std::pair<uint32_t, uint32_t> ends_of(const FlowEdge& edge) {
  return edge.back ? std::pair(edge.to, edge.from) : std::pair(edge.from, edge.to);
}

// It has no text, so Graphviz loads no fonts.
std::string layout_request(const FlowGraph& graph, std::span<const GraphPoint> sizes,
                           std::string_view effort) {
  const auto open = [&](uint32_t construct) {
    const bool is_loop = graph.constructs[construct].kind == ConstructKind::loop;
    return fmt::format("subgraph cluster{} {{ margin={};\n", construct,
                       is_loop ? loop_margin : selection_margin);
  };
  const auto node = [&](uint32_t block) {
    return fmt::format("b{} [width={}, height={}];\n", block, sizes[block].x / points_an_inch,
                       sizes[block].y / points_an_inch);
  };
  std::string text = fmt::format(
      "digraph {{ graph [nodesep=0.35, ranksep=0.33, newrank=true{}];\n"
      "node [shape=box, fixedsize=true, label=\"\"]; edge [dir=none];\n{}",
      effort, nested_clusters(graph, open, node));
  for (size_t i = 0; i < graph.edges.size(); ++i) {
    const FlowEdge& edge = graph.edges[i];
    const std::optional<uint32_t> loop = graph.loop_around(edge.from);
    const bool is_main =
        edge.change != FlowChange::removed && (!loop || graph.is_inside(edge.to, *loop));
    if (!runs_up_margin(edge) && !edge.stub) {
      text += fmt::format("b{} -> b{} [key=e{}, weight={}];\n", ends_of(edge).first,
                          ends_of(edge).second, i, is_main ? 4 : 1);
    }
  }
  return text + ordering_edges(graph) + "}\n";
}

// The whole graph, then its blocks, constructs and edges.
std::vector<PlaceQuery> queries_for(const FlowGraph& graph) {
  std::vector<PlaceQuery> queries{{PlaceQuery::Of::cluster}};
  for (size_t i = 0; i < graph.blocks.size(); ++i) {
    queries.push_back({PlaceQuery::Of::node, {fmt::format("b{}", i)}});
  }
  const size_t first_construct = queries.size();
  for (size_t i = 0; i < graph.constructs.size(); ++i) {
    const std::optional<uint32_t> parent = graph.constructs[i].parent;
    PlaceQuery query = queries[parent ? first_construct + *parent : 0];
    query.names.push_back(fmt::format("cluster{}", i));
    queries.push_back(std::move(query));
  }
  for (size_t i = 0; i < graph.edges.size(); ++i) {
    const auto [upper, lower] = ends_of(graph.edges[i]);
    queries.push_back(
        {PlaceQuery::Of::edge,
         {fmt::format("b{}", upper), fmt::format("b{}", lower), fmt::format("e{}", i)}});
  }
  return queries;
}

std::vector<GraphPoint> points_of(std::span<const float> numbers) {
  std::vector<GraphPoint> points;
  for (size_t at = 0; at + 1 < numbers.size(); at += 2) {
    points.push_back({numbers[at], -numbers[at + 1]});
  }
  return points;
}

// The points are a chain of cubic Bézier curves.
std::vector<GraphPoint> flattened(std::span<const GraphPoint> points) {
  constexpr int pieces = 10;
  std::vector<GraphPoint> line{points.front()};
  for (size_t at = 0; at + 3 < points.size(); at += 3) {
    for (int piece = 1; piece <= pieces; ++piece) {
      const float t = static_cast<float>(piece) / pieces;
      const GraphPoint middle = between(points[at + 1], points[at + 2], t);
      const GraphPoint next =
          between(between(between(points[at], points[at + 1], t), middle, t),
                  between(middle, between(points[at + 2], points[at + 3], t), t), t);
      if (distance(next, line.back()) > 0.01F) {
        line.push_back(next);
      }
    }
  }
  return line;
}

// Takes a length off the end of a line, but never all of it.
void trim(std::vector<GraphPoint>& line, float length) {
  for (; line.size() > 2 && distance(line.back(), line[line.size() - 2]) <= length;
       line.pop_back()) {
    length -= distance(line.back(), line[line.size() - 2]);
  }
  const GraphPoint before = line[line.size() - 2];
  line.back() =
      between(line.back(), before, std::min(length / distance(line.back(), before), 0.9F));
}

EdgeRoute route_along(std::vector<GraphPoint> line) {
  const GraphPoint tip = line.back();
  trim(line, arrow_length);
  const GraphPoint base = line.back();
  const GraphPoint side{(tip.y - base.y) * 0.55F, (base.x - tip.x) * 0.55F};
  return {std::move(line),
          {tip, {base.x + side.x, base.y + side.y}, {base.x - side.x, base.y - side.y}}};
}

// From the side of the loop's foot to the side of its header, in the margin that fewer edges cross.
EdgeRoute route_back(const FlowGraph& graph, const GraphLayout& layout, const FlowEdge& back) {
  const uint32_t loop = graph.blocks[back.to].construct.value();
  const GraphBox& frame = layout.constructs[loop];
  int lean = 0;
  for (const EdgeRoute& route : layout.edges) {
    if (!route.line.empty() && frame.contains(route.line.front())) {
      const auto outside =
          std::ranges::find_if(route.line, [&](GraphPoint at) { return !frame.contains(at); });
      lean += outside == route.line.end() ? 0 : outside->x < centre_of(frame).x ? -1 : 1;
    }
  }
  const bool on_left = lean >= 0;
  const auto side_of = [&](const GraphBox& box) { return on_left ? box.min.x : box.max.x; };
  const float inwards = on_left ? 1 : -1;
  const float x = side_of(frame) + inwards * 6;
  const GraphBox& foot = layout.blocks[back.from];
  const GraphPoint start{side_of(foot), foot.max.y - 6};
  const GraphPoint end{side_of(layout.blocks[back.to]), layout.blocks[back.to].min.y + 7};
  constexpr float bend = 3;
  return route_along({start,
                      {x + inwards * bend, start.y},
                      {x, start.y - bend},
                      {x, end.y + bend},
                      {x + inwards * bend, end.y},
                      end});
}

}  // namespace

GraphBox GraphLayout::title(size_t block) const {
  const GraphBox& box = blocks[block];
  return {box.min, {box.max.x, box.min.y + units::title}};
}

GraphBox GraphLayout::row(size_t block, size_t row) const {
  const GraphBox& box = blocks[block];
  const float top = box.min.y + units::title + units::gap + static_cast<float>(row) * units::row;
  return {{box.min.x, top}, {box.max.x, top + units::row}};
}

Outcome<GraphLayout> lay_out(const FlowGraph& graph) {
  if (graph.blocks.size() > most_blocks_to_lay_out) {
    return Failure(FailureKind::unsupported,
                   fmt::format("this function has {} blocks, past the limit of {} for a layout",
                               graph.blocks.size(), most_blocks_to_lay_out));
  }
  GraphLayout layout;
  const bool has_changes = std::ranges::any_of(
      graph.blocks, [](const FlowBlock& block) { return block.change != FlowChange::none; });
  layout.sign_width = has_changes ? 1.5F * units::column : 0;
  std::vector<GraphPoint> sizes;
  sizes.reserve(graph.blocks.size());
  for (const FlowBlock& block : graph.blocks) {
    sizes.push_back(size_of(block, layout.sign_width));
  }
  auto answers = run_graphviz(layout_request(graph, sizes, ""), queries_for(graph));
  if (!answers) {
    // Most of its time goes on bending edges round blocks.
    answers = run_graphviz(layout_request(graph, sizes, ", splines=line, nslimit=0.2, mclimit=0.1"),
                           queries_for(graph));
  }
  if (!answers) {
    return answers.failure();
  }
  auto answer = answers->begin();
  bool is_whole = true;
  const auto next = [&](size_t least) {
    std::vector<GraphPoint> points = points_of(*answer++);
    is_whole = is_whole && points.size() >= least;
    points.resize(std::max(points.size(), least));
    return points;
  };
  const auto next_box = [&](float margin) {
    const std::vector<GraphPoint> corners = next(2);
    return GraphBox{{corners[0].x - margin, corners[1].y - margin},
                    {corners[1].x + margin, corners[0].y + margin}};
  };
  layout.whole = next_box(outer_margin);
  for (const GraphPoint size : sizes) {
    const GraphPoint centre = next(1).front();
    layout.blocks.push_back({{centre.x - size.x / 2, centre.y - size.y / 2},
                             {centre.x + size.x / 2, centre.y + size.y / 2}});
  }
  while (layout.constructs.size() < graph.constructs.size()) {
    layout.constructs.push_back(next_box(0));
  }
  if (!is_whole) {
    return Failure(FailureKind::internal, "Graphviz left a part of this graph without a place");
  }
  for (const FlowEdge& edge : graph.edges) {
    const std::vector<GraphPoint> points = next(0);
    std::vector<GraphPoint> line = points.empty() ? points : flattened(points);
    // Graphviz was not asked for every edge, and gives up on one now and then.
    if (line.size() < 2) {
      const GraphBox& upper = layout.blocks[ends_of(edge).first];
      const GraphBox& lower = layout.blocks[ends_of(edge).second];
      line = {{centre_of(upper).x, upper.max.y}, {centre_of(lower).x, lower.min.y}};
    }
    if (edge.stub) {
      line = {line.front(), {line.front().x, line.front().y + stub_length}};
    } else if (edge.back) {
      std::ranges::reverse(line);
    }
    layout.edges.push_back(runs_up_margin(edge) ? EdgeRoute{} : route_along(std::move(line)));
  }
  for (size_t i = 0; i < graph.edges.size(); ++i) {
    if (runs_up_margin(graph.edges[i])) {
      layout.edges[i] = route_back(graph, layout, graph.edges[i]);
    }
  }
  place_labels(graph, layout);
  return layout;
}

}  // namespace shadestep::graph
