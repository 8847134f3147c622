// Other people's libraries recurse without bound, and take exponential time on some valid shaders.
// So every call of one is made in a child process, within the limits on time and memory.

#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "compiler/source/failure.h"

namespace shadestep {

// What `call` gives, without a failure's place. `library` is its name, for messages, and the size
// of `binary` sets the time allowed. compiler/system/isolated.h says how it is cancelled.
Outcome<std::string> call_library(std::string_view library, std::span<const uint32_t> binary,
                                  const std::function<Outcome<std::string>()>& call);

}  // namespace shadestep
