// How long checking or lowering took.

#pragma once

#include <chrono>

namespace shadestep {

inline double milliseconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

}  // namespace shadestep
