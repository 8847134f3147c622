// Makes a shader report whether it stores anything for the host. The results alone cannot tell,
// since a store may write what was there already.
//
//   out[i] = 0;    ->    out[i] = probe(0);

#pragma once

#include "compiler/instrument/probe.h"

namespace shadestep {

// The size of the buffer that it reports into, which stays zero unless something is stored.
constexpr size_t store_report_bytes = 8;

// Throws a CompileError.
Program add_store_probes(const ProbeSetup& setup);

}  // namespace shadestep
