// What depends on what. A vertex stands for a value, or for which invocations reach a point of the
// program. It is uniform if everything that it has an edge to is.

#pragma once

#include <bitset>
#include <cstdint>
#include <span>
#include <vector>

#include "compiler/source/limits.h"
#include "compiler/tree/node.h"

namespace shadestep::uniformity {

enum class Vertex : uint32_t { none };

// What a vertex stands for, so that a path can be told as a story.
enum class VertexRole : uint8_t {
  unnamed,
  caller,  // What a function is given: control, a parameter, or what a pointer points to.
  stored,
  branch,
  early_exit,
  returned,
  passed_through,
  // Sources, which may differ between invocations whatever else is true.
  shader_input,
  mutable_memory,
  builtin_result,
  call_result,  // These two have one edge, into the function that was called.
  call_output,
};

class DependenceGraph {
 public:
  Vertex add(VertexRole role = VertexRole::unnamed, Node node = {},
             Vertex dependency = Vertex::none);
  void depend(Vertex from, Vertex on);
  // A vertex that depends on both.
  Vertex both(Vertex a, Vertex b);

  VertexRole role(Vertex vertex) const { return at(vertex).role; }
  Node node(Vertex vertex) const { return at(vertex).node; }
  bool is_source(Vertex vertex) const { return role(vertex) >= VertexRole::shader_input; }

  // What a vertex depends on in the end.
  struct Ends {
    bool has_source = false;
    std::vector<Vertex> from_caller;
  };
  // Leaves out whatever was already met since `forget_visits`.
  Ends visit(Vertex start);
  void forget_visits() { ++round_; }

  using Starts = std::bitset<limits::parameters + 1>;
  // A source or a vertex from the caller, and which of several starts depend on it.
  struct SharedEnd {
    Vertex vertex = Vertex::none;
    Starts starts;
  };
  // The starts advance together, so what they have in common is mostly walked once.
  std::vector<SharedEnd> visit_together(std::span<const Vertex> starts);

  // The shortest path from `start` to `goal`, with both ends. With no goal it leads to the nearest
  // source, and on into the called function if that is where the source lies.
  std::vector<Vertex> path(Vertex start, Vertex goal = Vertex::none) const;

 private:
  struct Record {
    Node node;
    VertexRole role = VertexRole::unnamed;
    uint32_t last_edge = 0;
    uint32_t visited_in = 0;
    uint32_t met_as = 0;  // Its place among those that `visit_together` has met.
  };
  struct Edge {
    Vertex to = Vertex::none;
    uint32_t previous = 0;
  };

  const Record& at(Vertex vertex) const { return vertices_[static_cast<size_t>(vertex)]; }
  Record& at(Vertex vertex) { return vertices_[static_cast<size_t>(vertex)]; }
  std::vector<Vertex> path_in_function(Vertex start, Vertex goal) const;

  // The first of each stands for none.
  std::vector<Record> vertices_{1};
  std::vector<Edge> edges_{1};
  uint32_t round_ = 1;
};

}  // namespace shadestep::uniformity
