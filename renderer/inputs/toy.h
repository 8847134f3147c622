// What compute.toys gives a toy, where that differs from what names alone would suggest.

#pragma once

#include "compiler/link/toy_settings.h"
#include "renderer/inputs/guesser.h"

namespace shadestep::guessing {

// None unless the compute stage is a toy.
const ToySettings* toy_of(const Guesser& guesser);

// These two do nothing for other shaders.
void guess_toy_members(Guesser& guesser);
// True for `pass_in` and `pass_out`, whose black has no alpha.
bool guess_toy_texture(const Guesser& guesser, TextureInput& input, Texture& shape);

DispatchInput toy_dispatch(const Guesser& guesser, const Interface& compute);

}  // namespace shadestep::guessing
