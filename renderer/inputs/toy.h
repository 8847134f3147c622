// What compute.toys gives a toy, where that differs from what names alone would suggest.

#pragma once

#include <string_view>

#include "compiler/link/toy_settings.h"
#include "renderer/inputs/guesser.h"
#include "renderer/inputs/textures.h"

namespace shadestep::guessing {

constexpr std::string_view toy_screen = "screen";
constexpr std::string_view toy_pass_in = "pass_in";
constexpr std::string_view toy_pass_out = "pass_out";

// None unless the compute stage is a toy.
const ToySettings* toy_of(const PlannedStages& plan);

// These two do nothing for other shaders.
void guess_toy_members(Guesser& guesser);
void follow_toy(std::string_view texture, TextureRequest& request);

DispatchInput toy_dispatch(const Guesser& guesser, const Interface& compute);

}  // namespace shadestep::guessing
