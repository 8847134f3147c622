// The numbers of a texel or of a buffer's member, as text.

#pragma once

#include <span>
#include <string>

#include "compiler/tree/type.h"

namespace shadestep {

// `1, 0.5, NaN`, with the fewest digits that tell the values apart.
std::string numbers_text(Type type, std::span<const double> numbers);

}  // namespace shadestep
