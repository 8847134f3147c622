// What the first trace of a shader costs, against its plain pipeline and run.

#pragma once

#include "renderer/project/project.h"

namespace shadestep::bench {

// From the lowered shader and its inputs to the result, on a device that has just been opened.
struct FirstTrace {
  double plain_ms = 0;
  double trace_ms = 0;
};

// For the selected call, which has been reached. The pick is the middle pixel, or the first vertex
// or invocation. Throws a Failure.
FirstTrace time_first_trace(const Project& project);

}  // namespace shadestep::bench
