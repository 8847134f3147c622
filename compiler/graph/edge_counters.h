// Makes a finished SPIR-V module count how often one invocation takes each edge of its graphs.
//
// It adds no block and no edge to any function, so the counts are of the very graph that is shown,
// at any step. Each invocation counts in private memory, and reports as it ends if it is the one
// that was asked for.
//
// Such a module has none of the usual guards. So it counts iterations too, and once they pass the
// budget, each branch in a loop takes the shortest way out of its function.

#pragma once

#include <array>
#include <span>

#include "compiler/graph/flow_graph.h"

namespace shadestep::graph {

// How often, for each of a graph's blocks and edges.
struct FlowCounts {
  std::vector<uint32_t> blocks;
  std::vector<uint32_t> edges;

  bool operator==(const FlowCounts&) const = default;
};

// One for each function of the module.
using PathCounts = std::vector<FlowCounts>;

class EdgeCounters {
 public:
  // The most invocations that can report in one run.
  static constexpr uint32_t regions = 64;

  explicit EdgeCounters(const SpirvModule& module);

  const std::vector<FlowGraph>& graphs() const { return graphs_; }
  // The module, reporting into a storage buffer at `report`.
  Outcome<std::vector<uint32_t>> instrument(BindingPoint report, uint32_t loop_budget) const;
  // What that buffer holds before a run. `here` is as in compiler/instrument/probe.h.
  std::vector<uint32_t> empty_report(const std::array<uint32_t, 3>& here) const;
  // For each invocation that matched, in the order in which they ended. It fails unless every count
  // is whole and they all add up.
  Outcome<std::vector<PathCounts>> read(std::span<const uint32_t> report,
                                        uint32_t loop_budget) const;

 private:
  const SpirvModule& module_;
  std::vector<FlowGraph> graphs_;
  // A function's first counter is for its calls, and its edges' follow.
  std::vector<uint32_t> first_counters_;
  uint32_t counters_ = 0;
};

}  // namespace shadestep::graph
