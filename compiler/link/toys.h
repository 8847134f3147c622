// Shaders written for compute.toys, whose engine supplies a prelude and reads its own directives.

#pragma once

#include "compiler/link/linking.h"

namespace shadestep::linking {

MappedText link_toy(Linking& linking, const MappedText& text, std::array<uint32_t, 2> screen);

}  // namespace shadestep::linking
