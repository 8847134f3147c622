#include "ui/steps/selection.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "compiler/tree/walk.h"
#include "ui/steps/unseen_operands.h"

namespace shadestep::ui {
namespace {

bool within(Span inner, Span outer) { return outer.begin <= inner.begin && inner.end <= outer.end; }

bool descends_from(Node node, const std::vector<Node>& family) {
  for (; node; node = node.origin()) {
    if (std::ranges::find(family, node) != family.end()) {
      return true;
    }
  }
  return false;
}

std::vector<Span> line_spans(const std::vector<Node>& origins, const Printed& printed) {
  std::unordered_map<Node, Span> places;
  for (const PrintedNode& node : printed.nodes) {
    places.emplace(node.node, node.span);
  }
  std::vector<Span> spans;
  for (const Node origin : origins) {
    const auto found = places.find(origin);
    spans.push_back(found != places.end() ? found->second : Span{});
  }
  return spans;
}

// A line of GLSL holds a whole statement, so a part of that finds the smallest line around it.
Span smallest_around(Span part, const std::vector<Span>& lines) {
  Span best;
  for (const Span line : lines) {
    if (within(part, line) && (best.empty() || line.size() < best.size())) {
      best = line;
    }
  }
  return best;
}

}  // namespace

std::vector<size_t> related_nodes(const Printed& printed, Node selected) {
  if (!selected) {
    return {};
  }
  const std::vector<Node> family = with_unseen_operands(selected);
  std::unordered_set<Node> ancestors;
  for (Node node : family) {
    for (; node; node = node.origin()) {
      ancestors.insert(node);
    }
  }
  std::vector<size_t> found;
  for (size_t i = 1; i < printed.nodes.size(); ++i) {
    const PrintedNode& candidate = printed.nodes[i];
    const bool covered = !found.empty() && within(candidate.span, printed.nodes[found.back()].span);
    if (!covered && (ancestors.contains(candidate.node) || descends_from(candidate.node, family))) {
      found.push_back(i);
    }
  }
  return found;
}

std::vector<Span> related_spans(const Printed& printed, Node selected) {
  std::vector<Span> spans;
  for (const size_t index : related_nodes(printed, selected)) {
    spans.push_back(printed.nodes[index].span);
  }
  return spans;
}

std::vector<bool> related_lines(const std::vector<Node>& origins, const Printed& printed,
                                Node selected) {
  std::vector<bool> related(origins.size());
  const std::vector<Span> lines = line_spans(origins, printed);
  for (const Span span : related_spans(printed, selected)) {
    const auto inside = [&](Span line) { return !line.empty() && within(line, span); };
    const Span around = std::ranges::any_of(lines, inside) ? Span{} : smallest_around(span, lines);
    for (size_t i = 0; i < lines.size(); ++i) {
      related[i] = related[i] || inside(lines[i]) || (!around.empty() && lines[i] == around);
    }
  }
  return related;
}

Node node_spanning(Node parent, Span span) {
  for (const Node child : parent.children()) {
    if (child && within(span, child.span())) {
      return child.span() == span ? child : node_spanning(child, span);
    }
  }
  return {};
}

bool comes_from(const Program& source, Node node) {
  while (node.origin()) {
    node = node.origin();
  }
  bool found = false;
  walk(source.root(), Contents::everything(), [&](Node each) { found = found || each == node; });
  return found;
}

}  // namespace shadestep::ui
