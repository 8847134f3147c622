// How a fuzzer stops at an input that breaks a promise without crashing.

#pragma once

#include <fmt/core.h>

#include <cstdlib>
#include <string_view>

namespace shadestep::test {

inline void stop_at(std::string_view fault) {
  if (!fault.empty()) {
    fmt::print(stderr, "Fault: {}\n", fault);
    std::abort();
  }
}

}  // namespace shadestep::test
