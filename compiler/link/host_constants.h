// What the names of a program in a host language stand for, where that is plain without running it.

#pragma once

#include <map>
#include <utility>

#include "compiler/link/host_code.h"
#include "compiler/link/host_program.h"

namespace shadestep::linking {

// By its first token, a string's index in the program and the token after it.
using StringPlaces = std::map<size_t, std::pair<size_t, size_t>>;

HostAssignments read_host_constants(HostCode code, const StringPlaces& strings);

}  // namespace shadestep::linking
