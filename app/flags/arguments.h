// A command's flags, and their values. Every flag refuses a wrong one alike.

#pragma once

#include <algorithm>
#include <charconv>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/source/needed.h"
#include "compiler/tree/enums.h"

namespace shadestep {

struct Flag {
  std::string_view name;   // `--entry`, or `-o,--output`. Arguments knows it by its last spelling.
  std::string_view value;  // What the help calls its value. Empty for a switch.
  std::string_view help;
  bool repeatable = false;
  std::span<const std::string_view> choices;  // Values for a shell to offer.

  std::vector<std::string_view> names() const;
};

constexpr Flag json_flag() { return {"--json", "", "Machine-readable output"}; }

struct Arguments {
  std::vector<std::string> files;
  std::map<std::string, std::vector<std::string>, std::less<>> flags;

  bool has(std::string_view flag) const { return flags.contains(flag); }
  std::optional<std::string> value(std::string_view flag) const;
  std::vector<std::string> values(std::string_view flag) const;
  // Where --output sends the result.
  std::string output() const { return value("--output").value_or("-"); }
};

// Empty unless all of the text is one number that the type can hold.
template <typename Number>
std::optional<Number> number_in(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(number)
                                                                  : std::nullopt;
}

// Empty unless each item is such a number, perhaps with spaces around it or a plus sign.
template <typename Number>
std::vector<Number> numbers_in(std::string_view list, std::string_view separators = ",") {
  std::vector<Number> all;
  for (size_t start = 0; start <= list.size();) {
    std::string_view item = list.substr(start, list.find_first_of(separators, start) - start);
    start += item.size() + 1;
    item.remove_prefix(std::min(item.find_first_not_of(" +"), item.size()));
    const auto number = number_in<Number>(item.substr(0, item.find_last_not_of(' ') + 1));
    if (!number) {
      return {};
    }
    all.push_back(*number);
  }
  return all;
}

// `--layer takes a number from 0 to 5, not 'x'`.
Failure wrong_value(std::string_view flag, std::string_view takes, std::string_view given);

// Which of the choices a flag names. The first is the default.
Outcome<size_t> read_choice(const Arguments& arguments, std::string_view flag, Spellings choices);

// A whole number from 1, which is the default, to `most`.
Outcome<uint32_t> read_count(const Arguments& arguments, std::string_view flag,
                             std::string_view takes, size_t most = UINT32_MAX);

}  // namespace shadestep
