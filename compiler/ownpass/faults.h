// How an own pass's failures are worded.

#pragma once

#include <optional>

#include "compiler/pipeline/own_pass.h"
#include "compiler/source/source.h"
#include "compiler/system/filter.h"

namespace shadestep {

// None if the program ended well and wrote something.
std::optional<Diagnostic> fault_of_run(const OwnPassChoice& pass, const system::Filtered& run);
// `wrong` has its places in `output`, and its message completes "the pass ...".
Diagnostic fault_of_output(const OwnPassChoice& pass, const system::Filtered& run,
                           const Source& output, Diagnostic wrong);
// For a program that is not to be started.
Diagnostic fault_of_waiting(const OwnPassChoice& pass);

// The end of its standard error, as text that is safe to show.
std::string messages_of(const system::Filtered& run);

}  // namespace shadestep
