// Bevy's bindings, whose packed matrices, flags and light clusters no name explains. Their guesses
// are one mesh at the origin, of a plain material, under one directional light with no shadows.

#pragma once

#include "renderer/inputs/columns.h"

namespace shadestep::guessing {

// Gives a column its meaning if it is one of Bevy's that needs it, and says whether it was.
bool guess_as_bevy(Column& column);

}  // namespace shadestep::guessing
