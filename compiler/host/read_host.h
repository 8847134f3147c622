// Reads the structs of a host's text, which does not say which language it is in.

#pragma once

#include <string_view>

#include "compiler/host/generate.h"
#include "compiler/host/host_type.h"

namespace shadestep {

// Adds the structs to `types`, and gives `rust`, or `c` for both C and C++.
HostLanguage read_host(std::string_view text, HostTypes& types);

}  // namespace shadestep
