// Telling when an integer cannot be too large, so that no clamp is added where none is needed.

#pragma once

#include <cstdint>

#include "compiler/builder/builder.h"

namespace shadestep {

// Whether an integer, or every component of a vector, is plainly at least 0 and less than `limit`,
// as in `i % 4u`, `i & 3` and `min(i, 3u)`.
bool is_below(Node integer, uint64_t limit);

// The same bits as a u32, or a vector of them. A negative number becomes a very large one.
Node as_unsigned(Builder& builder, Node integer);

}  // namespace shadestep
