// The value of --tolerance.

#pragma once

#include <cmath>

#include "app/flags/arguments.h"

namespace shadestep {

// Empty if the flag is not given. It throws a Failure.
inline std::optional<double> read_tolerance(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.value("--tolerance");
  if (!text) {
    return std::nullopt;
  }
  const std::optional<double> number = number_in<double>(*text);
  if (!number || !std::isfinite(*number) || *number < 0) {
    throw wrong_value("--tolerance", "a number from 0 up", *text);
  }
  return number;
}

}  // namespace shadestep
