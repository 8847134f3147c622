#include "compiler/analysis/dependence_graph.h"

#include <algorithm>
#include <queue>
#include <unordered_map>
#include <utility>

namespace shadestep::uniformity {

Vertex DependenceGraph::add(VertexRole role, Node node, Vertex dependency) {
  const auto vertex = static_cast<Vertex>(vertices_.size());
  vertices_.push_back({node, role});
  depend(vertex, dependency);
  return vertex;
}

void DependenceGraph::depend(Vertex from, Vertex on) {
  if (on != Vertex::none) {
    edges_.push_back({on, at(from).last_edge});
    at(from).last_edge = static_cast<uint32_t>(edges_.size() - 1);
  }
}

Vertex DependenceGraph::both(Vertex a, Vertex b) {
  if (a == b || b == Vertex::none) {
    return a;
  }
  if (a == Vertex::none) {
    return b;
  }
  const Vertex joined = add(VertexRole::unnamed, {}, a);
  depend(joined, b);
  return joined;
}

DependenceGraph::Ends DependenceGraph::visit(Vertex start) {
  Ends ends;
  std::vector<Vertex> pending{start};
  while (!pending.empty()) {
    const Vertex vertex = pending.back();
    pending.pop_back();
    Record& record = at(vertex);
    if (record.visited_in == round_) {
      continue;
    }
    record.visited_in = round_;
    if (is_source(vertex)) {
      ends.has_source = true;
    } else if (record.role == VertexRole::caller) {
      ends.from_caller.push_back(vertex);
    } else {
      for (uint32_t edge = record.last_edge; edge != 0; edge = edges_[edge].previous) {
        pending.push_back(edges_[edge].to);
      }
    }
  }
  return ends;
}

std::vector<DependenceGraph::SharedEnd> DependenceGraph::visit_together(
    std::span<const Vertex> starts) {
  forget_visits();
  std::vector<SharedEnd> met;
  std::vector<bool> is_queued;
  std::queue<uint32_t> queue;
  const auto reach = [&](Vertex vertex, const Starts& by) {
    Record& record = at(vertex);
    if (std::exchange(record.visited_in, round_) != round_) {
      record.met_as = static_cast<uint32_t>(met.size());
      met.push_back({vertex, {}});
      is_queued.push_back(false);
    }
    Starts& known = met[record.met_as].starts;
    if ((by & ~known).any() && !is_queued[record.met_as]) {
      is_queued[record.met_as] = true;
      queue.push(record.met_as);
    }
    known |= by;
  };
  const auto is_end = [&](Vertex vertex) {
    return is_source(vertex) || role(vertex) == VertexRole::caller;
  };
  for (size_t i = 0; i < starts.size(); ++i) {
    reach(starts[i], Starts().set(i));
  }
  for (; !queue.empty(); queue.pop()) {
    const auto [vertex, by] = met[queue.front()];
    is_queued[queue.front()] = false;
    for (uint32_t edge = is_end(vertex) ? 0 : at(vertex).last_edge; edge != 0;
         edge = edges_[edge].previous) {
      reach(edges_[edge].to, by);
    }
  }
  std::erase_if(met, [&](const SharedEnd& each) { return !is_end(each.vertex); });
  return met;
}

std::vector<Vertex> DependenceGraph::path_in_function(Vertex start, Vertex goal) const {
  std::unordered_map<Vertex, Vertex> reached_from{{start, Vertex::none}};
  std::vector<Vertex> queue{start};
  size_t next = 0;
  for (; goal == Vertex::none ? !is_source(queue.at(next)) : queue.at(next) != goal; ++next) {
    const Vertex vertex = queue[next];
    const uint32_t last_edge = is_source(vertex) ? 0 : at(vertex).last_edge;
    for (uint32_t edge = last_edge; edge != 0; edge = edges_[edge].previous) {
      if (reached_from.emplace(edges_[edge].to, vertex).second) {
        queue.push_back(edges_[edge].to);
      }
    }
  }
  std::vector<Vertex> path;
  for (Vertex vertex = queue[next]; vertex != Vertex::none; vertex = reached_from[vertex]) {
    path.push_back(vertex);
  }
  std::ranges::reverse(path);
  return path;
}

std::vector<Vertex> DependenceGraph::path(Vertex start, Vertex goal) const {
  std::vector<Vertex> whole;
  while (start != Vertex::none) {
    const std::vector<Vertex> part = path_in_function(start, goal);
    whole.insert(whole.end(), part.begin(), part.end());
    start = edges_[at(whole.back()).last_edge].to;
  }
  return whole;
}

}  // namespace shadestep::uniformity
