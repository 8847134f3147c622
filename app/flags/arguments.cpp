#include "app/flags/arguments.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace shadestep {

std::vector<std::string_view> Flag::names() const {
  const size_t comma = name.find(',');
  return comma == std::string_view::npos
             ? std::vector{name}
             : std::vector{name.substr(0, comma), name.substr(comma + 1)};
}

std::optional<std::string> Arguments::value(std::string_view flag) const {
  const std::vector<std::string> all = values(flag);
  return all.empty() ? std::nullopt : std::optional(all.back());
}

std::vector<std::string> Arguments::values(std::string_view flag) const {
  const auto found = flags.find(flag);
  return found == flags.end() ? std::vector<std::string>{} : found->second;
}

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

Outcome<uint32_t> read_count(const Arguments& arguments, std::string_view flag,
                             std::string_view takes, size_t most) {
  const std::string digits = arguments.value(flag).value_or("1");
  const uint32_t count = number_in<uint32_t>(digits).value_or(0);
  return count == 0 || count > most ? wrong_value(flag, takes, digits) : Outcome(count);
}

}  // namespace shadestep
