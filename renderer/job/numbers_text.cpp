#include "renderer/job/numbers_text.h"

#include <fmt/format.h>

#include <cmath>

namespace shadestep {

std::string numbers_text(Type type, std::span<const double> numbers) {
  std::string text;
  for (const double number : numbers) {
    text += text.empty() ? "" : ", ";
    text += std::isnan(number)          ? "NaN"
            : std::isinf(number)        ? (number > 0 ? "Inf" : "-Inf")
            : !type.scalar().is_float() ? fmt::to_string(number)
                                        : fmt::to_string(static_cast<float>(number));
  }
  return text;
}

}  // namespace shadestep
