// Finds the flags that a shader needs in order to link.

#pragma once

#include <functional>
#include <string>
#include <vector>

#include "compiler/link/link.h"

namespace shadestep::linking {

// Links the shader with these flags set as guesses.
using LinkWithFlags = std::function<Linked(const std::vector<std::string>&)>;

// Whether they differ at most in comments, spaces, numbers and signs.
bool has_same_words(const ShaderFile& one, const ShaderFile& other);

// Each flag that was guessed has a warning. Those of `earlier`, if given, are tried first.
Linked link_and_guess(const LinkWithFlags& link_with, const Linked* earlier);

}  // namespace shadestep::linking
