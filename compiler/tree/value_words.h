// A constant as 32-bit words, one for each scalar.

#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "compiler/tree/value.h"

namespace shadestep {

// It stops once `words` holds `most`. Every float becomes an f32.
void add_words(Value value, std::vector<uint32_t>& words, size_t most = SIZE_MAX);

}  // namespace shadestep
