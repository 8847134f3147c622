// C's integer expressions, as `#if` has them.

#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "compiler/source/failure.h"

namespace shadestep::linking {

using ValueOfName = std::function<int64_t(const std::string&)>;

// Works in 64 bits, and wraps. `true` is 1 and `false` is 0.
Outcome<int64_t> evaluate_integer(std::string_view expression, const ValueOfName& value_of);

}  // namespace shadestep::linking
