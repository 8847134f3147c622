// Which assignments reach each use of a function's variables. Where paths meet, a variable gets a
// new vertex that depends on its value along each. Only variables that changed are looked at, so
// many variables and many branches do not multiply.

#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "compiler/analysis/dependence_graph.h"

namespace shadestep::uniformity {

using Local = uint32_t;

class VariableValues {
 public:
  // A value, and how many loops were open when it was assigned.
  struct Held {
    Vertex vertex = Vertex::none;
    size_t loop_depth = 0;
  };

  // A point where paths meet: the end of an `if`, or where `break` or `continue` leads.
  struct Join {
    struct Merge {
      Local local;
      Held at_start;
      Vertex merged;
    };
    Local locals = 0;  // Those from here on are out of scope at the join.
    size_t start = 0;  // These three are places in the list of changes.
    size_t merged_until = 0;
    size_t undone_until = 0;
    bool reached = false;
    std::vector<Merge> merges;
    std::unordered_map<Local, size_t> merge_of;
  };

  explicit VariableValues(DependenceGraph& graph) : graph_(graph) {}

  Local declare(Vertex value);
  Vertex read(Local local) { return through_loops(local, held_[local]); }
  void write(Local local, Vertex value) { change(local, {value, loops_.size()}); }

  // Joins nest. `keeps_inner_locals` is for `continuing`, which sees the loop's own variables.
  size_t open_join(bool keeps_inner_locals = false);
  // The current path leads to the join.
  void arrive(size_t join);
  // Goes back to the values at the start of the innermost join, for its next branch.
  void restart();
  // Goes on from the innermost join.
  void close_join();

  // A loop is also the join of its breaks.
  size_t open_loop();
  void close_loop(bool repeats);

 private:
  struct Assignment {
    Local local;
    Held before;
  };

  void change(Local local, Held value);
  Vertex through_loops(Local local, Held value);
  const Join::Merge& merge(Join& join, const Assignment& change);
  void notice_changes(Join& join);

  DependenceGraph& graph_;
  std::vector<Held> held_;
  std::vector<Assignment> changes_;
  std::vector<Join> joins_;
  // For each open loop, the variables' values at the start of an iteration.
  std::vector<std::unordered_map<Local, Vertex>> loops_;
};

}  // namespace shadestep::uniformity
