// How far the result of an operation on floats may be from the exact one.

#pragma once

#include <string_view>

#include "compiler/builtins/table.h"

namespace shadestep {

// A WGSL expression over the operands `a`, `b` and `c`, the result `v`, their magnitudes `A`, `B`,
// `C` and `V`, and the constants below. It may use `rounding`, which is `ulp`, or 0 where no number
// is long enough to have been rounded. Empty for an operation that is exact.
std::string_view allowed_error(Builtin builtin);

// WGSL statements that declare `ulp` and the other constants, for f32 or f16.
std::string_view error_constants(Type scalar);

}  // namespace shadestep
