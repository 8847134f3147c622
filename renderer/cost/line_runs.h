// How often each line of the user's files ran, over all the invocations of a call.

#pragma once

#include <string>
#include <vector>

#include "renderer/trace/probed_step.h"

namespace shadestep::cost {

// Of several statements that begin on a line, it is the one that ran most. The line of a `for` or
// a `while` counts its tests.
struct LineRuns {
  std::string file;
  uint32_t line = 0;
  uint64_t runs = 0;
  std::string text;  // The start of the line.
};

// In all the stages that the user wrote, whichever the target names. They come by file and line. A
// line in a function that no stage uses is left out.
Outcome<std::vector<LineRuns>> count_lines(trace::DebugTarget target);

}  // namespace shadestep::cost
