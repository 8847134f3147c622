// Turns clang's layout of each of a unit's structs into a HostType.

#pragma once

#include <string>
#include <vector>

#include "compiler/host/clang/unit.h"
#include "compiler/host/types/host_type.h"

namespace shadestep::clang {

// libclang does not tell where an inherited member lies, nor lay out a template that nothing has
// used yet. The compiler does, if it is asked in C++. These are the questions, as expressions.
using Questions = std::vector<std::string>;

// The text that asks them, to follow the host's own.
std::string epilogue_for(const Questions& questions);

// `unit` ends with the epilogue for `questions`. It adds those that are still open.
Host read_records(Unit& unit, Questions& questions);

}  // namespace shadestep::clang
