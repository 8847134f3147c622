// Counts the calls and loop iterations that an invocation has begun, as a trace has them. With a
// place in the code, that count tells the debugger a moment.

#pragma once

#include "compiler/tree/program.h"

namespace shadestep {

struct LapCounting {
  Program program;
  Symbol laps = Symbol::none;  // A private u32.
};

// Call it before any pass, which might make a loop's last test look like one more iteration.
LapCounting with_lap_counter(const Program& step);

// The node that this one came from, among a store's first `count`. Its oldest origin if it has none
// there.
Node origin_before(Node node, uint32_t count);

}  // namespace shadestep
