// Questions about every invocation at once.

#pragma once

#include "compiler/instrument/surveying.h"
#include "renderer/trace/probed_step.h"

namespace shadestep::trace {

// Across pixels, vertices and instances, or x and y of a dispatch.
struct ValueMap {
  Texture values;  // The first four scalars. A lone scalar fills red, green and blue.
  Texture visits;  // How often each invocation came by, as r32uint.
  uint32_t most_visits = 0;
};

// `node` is of `target.program()`, as for instrument_for_map.
Outcome<ValueMap> map_node(const DebugTarget& target, Node node);

}  // namespace shadestep::trace
