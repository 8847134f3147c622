// What the checker accepts and Chrome does not.

#pragma once

#include <vector>

#include "compiler/link/link.h"

namespace shadestep {

// In a valid shader. If `strict`, each is an error. Otherwise only an old spelling is worth a
// warning, since an `enable` says for itself what it is.
std::vector<Diagnostic> find_beyond_chrome(const Linked& linked, bool strict);

}  // namespace shadestep
