// Keeps the listing readable. SPIRV-Tools gives no name to a phi or to a copy of a variable, and it
// prints the second `i` as `%i_0` only while the first is still there.

#pragma once

#include "compiler/optimiser/provenance.h"

namespace shadestep::optimiser {

// Names what was made from something that has a name, and fixes each local name as it was printed.
SourcedModule name_results(const IndexedModule& input, const SourcedModule& output);

}  // namespace shadestep::optimiser
