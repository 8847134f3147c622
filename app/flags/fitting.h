// How the choices of the flags and the scene fit the shader, once that is known.

#pragma once

#include "app/flags/opening.h"

namespace shadestep {

// Which saved values a --buffer replaces, and which --set names an override.
void settle_flags(const Arguments& arguments, OpenedShader& shader);

// A flag that fits nothing is a mistake, unless it is for a variable that this entry point happens
// not to use. A saved choice that has gone stale is only worth one of these warnings.
Outcome<std::vector<std::string>> unfit_choices(const Arguments& arguments, const Project& project);

}  // namespace shadestep
