// The WGSL of a stage that the user's file lacks.

#pragma once

#include <string>

#include "compiler/reflect/interface.h"

namespace shadestep {

// A generated vertex stage only passes its attributes on. So the fragment stage's inputs are
// guessed, shown and set as attributes are, and no binding of the user's is in the way.
std::string vertex_stage_for(const Interface& fragment);

// It shows the most telling of the vertex stage's outputs, shaded by each triangle's slope.
std::string fragment_stage_for(const Interface& vertex);

}  // namespace shadestep
