// The path of a traced invocation through a step's control-flow graphs. The device counts it, in
// the binary that the graphs are of.

#pragma once

#include "compiler/graph/edge_counters.h"
#include "renderer/trace/recorder.h"

namespace shadestep::trace {

// For the functions of `module_at` the target's stage and step, and one of the trace's recordings.
// Where the counts could be wrong it fails, and says why.
Outcome<graph::PathCounts> count_path(const DebugTarget& target, const Trace& trace,
                                      size_t recording);

}  // namespace shadestep::trace
