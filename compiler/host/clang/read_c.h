// Has libclang lay out the structs of C or C++.

#pragma once

#include "compiler/host/types/host_type.h"
#include "compiler/source/failure.h"

namespace shadestep::clang {

// It may throw, crash or never end, so it belongs in a child process.
Outcome<Host> read_c(const HostSource& source);

}  // namespace shadestep::clang
