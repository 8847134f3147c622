#include "app/flag_values.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace shadestep {

Failure wrong_value(std::string_view flag, std::string_view takes, std::string_view given) {
  return {FailureKind::usage, fmt::format("{} takes {}, not '{}'", flag, takes, given)};
}

Outcome<size_t> read_choice(const Arguments& arguments, std::string_view flag, Spellings choices) {
  const std::string text = arguments.value(flag).value_or(std::string(choices.front()));
  const auto found = std::ranges::find(choices, text);
  if (found == choices.end()) {
    return wrong_value(flag, fmt::format("one of {}", fmt::join(choices, ", ")), text);
  }
  return static_cast<size_t>(found - choices.begin());
}

}  // namespace shadestep
