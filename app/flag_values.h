// Reads a flag's value as a number or a choice, so that every flag refuses a wrong one alike.

#pragma once

#include <charconv>
#include <optional>
#include <string_view>

#include "app/command.h"
#include "compiler/source/failure.h"
#include "compiler/tree/enums.h"

namespace shadestep {

// Empty unless all of the text is one number that the type can hold.
template <typename Number>
std::optional<Number> number_in(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(number)
                                                                  : std::nullopt;
}

// `--layer takes a number from 0 to 5, not 'x'`.
Failure wrong_value(std::string_view flag, std::string_view takes, std::string_view given);

// Which of the choices a flag names. The first is the default.
Outcome<size_t> read_choice(const Arguments& arguments, std::string_view flag, Spellings choices);

}  // namespace shadestep
