// Reads the structs of a C, C++ or Rust file, or of a pasted piece of one.

#pragma once

#include "compiler/host/types/host_type.h"
#include "compiler/source/failure.h"

namespace shadestep {

// A struct that has no certain layout does not make it fail, but says why in its `problem`. C and
// C++ take a child process and a moment, so the window calls this on a worker.
Outcome<Host> read_host(HostSource source);

}  // namespace shadestep
