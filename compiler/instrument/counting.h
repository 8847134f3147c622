// Makes a step count how often each of its statements runs, over all invocations.

#pragma once

#include <vector>

#include "compiler/instrument/probe.h"

namespace shadestep {

// A statement, a block, or the test of a loop. Those that always run together share a counter.
struct CountedPlace {
  uint32_t offset = 0;  // Where it begins in the source.
  uint32_t counter = 0;
};

// Its report starts with two words for each counter: the low 32 bits, and then the high ones.
struct CountingProgram {
  Program program;
  std::vector<CountedPlace> places;
  uint32_t counters = 0;
};

// Nothing that an invocation does after a `discard` is counted. Throws a CompileError.
CountingProgram instrument_for_counts(const ProbeSetup& setup);

}  // namespace shadestep
