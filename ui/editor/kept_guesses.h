// Inputs are guessed from their names, so a rename alone could change the picture.

#pragma once

#include "renderer/inputs/inputs.h"

namespace shadestep::ui {

// Makes each guess that differs in `after` a choice of what it was `before`. The two are of one
// shader but for names. Returns the first such input's key, or nothing.
std::string keep_guesses(const Inputs& before, const Inputs& after, Scene& scene);

}  // namespace shadestep::ui
