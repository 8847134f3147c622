// Inputs are guessed from their names, so a rename alone could change the picture.

#pragma once

#include "renderer/frame/frame.h"
#include "renderer/scene/scene.h"

namespace shadestep::ui {

// Makes each guess that differs in `after` a choice of what it was `before`. The two are the
// same but for names. Returns the first such input's key, or nothing.
std::string keep_guesses(const Frame& before, const Frame& after, Scene& scene);

}  // namespace shadestep::ui
