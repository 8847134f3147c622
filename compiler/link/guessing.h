// Finds the flags that a shader needs in order to link.

#pragma once

#include <functional>
#include <string>
#include <vector>

#include "compiler/link/link.h"

namespace shadestep::linking {

// Links the shader with these flags set as guesses.
using LinkWithFlags = std::function<Linked(const std::vector<std::string>&)>;

// Each flag that was guessed has a warning.
Linked link_and_guess(const LinkWithFlags& link_with);

}  // namespace shadestep::linking
