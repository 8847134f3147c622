// Finds which branches a run takes, so that a trace can leave the others out. Most of a large
// shader is never reached by one pixel, and a driver need not compile what is left out.
//
//   if lit { ... }   ->   if lit { reach(3u); ... }
//
// The bits stay in private memory until the invocation ends.

#pragma once

#include <array>
#include <unordered_set>
#include <vector>

#include "compiler/instrument/probe.h"

namespace shadestep {

// A bit for each branch. Branches share bits where there are too many, and so only seem taken.
using Reach = std::array<uint32_t, 6>;

// The report is a counter, and then a Reach for each time that an invocation ended, up to this.
constexpr uint32_t most_reaches = 512;

// Throws a CompileError.
Program instrument_for_reach(const ProbeSetup& setup);

// The blocks of `if`, `switch`, `for` and `while` that were not entered. `globals` are the entry
// point's reachable_globals.
std::unordered_set<Node> untaken_branches(const std::vector<Node>& globals, const Reach& reach);

}  // namespace shadestep
