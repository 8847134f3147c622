#include "renderer/data/reading.h"

#include <algorithm>
#include <charconv>

#include "compiler/system/isolated.h"

namespace shadestep::reading {

Failure in_file(std::string_view file_name, const Failure& cause) {
  return {cause.kind, fmt::format("{}: {}", file_name, cause.message())};
}

std::string isolated(const std::function<std::string()>& work) {
  constexpr char succeeded = '+';
  constexpr system::Allowance allowance{.seconds = 60, .bytes = uint64_t{4} << 30U};
  system::Isolated result = system::run_isolated(
      [&] {
        try {
          return work() + succeeded;
        } catch (const Failure& failure) {
          return failure.message() + '-';
        }
      },
      allowance);
  if (result.ending == system::Ending::not_started) {
    refuse("its reader could not be started: {}", result.bytes);
  }
  if (result.ending != system::Ending::returned) {
    refuse("it is damaged, or too large to read");
  }
  const char last = result.bytes.back();
  result.bytes.pop_back();
  if (last != succeeded) {
    refuse("{}", result.bytes);
  }
  return std::move(result.bytes);
}

std::string_view without_ends(std::string_view text, std::string_view ends) {
  text.remove_prefix(std::min(text.find_first_not_of(ends), text.size()));
  return text.substr(0, text.find_last_not_of(ends) + 1);
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(text.size(), 1));
  return line;
}

std::string_view without_comment(std::string_view line) {
  return line == "#" ? "" : line.substr(0, std::min(line.find("# "), line.find("//")));
}

std::optional<double> number_in_text(std::string_view word) {
  if (word == "true" || word == "True" || word == "TRUE") {
    return 1;
  }
  if (word == "false" || word == "False" || word == "FALSE") {
    return 0;
  }
  constexpr std::string_view typeset_minus = "\u2212";
  const size_t minus = word.starts_with(typeset_minus) ? typeset_minus.size()
                       : word.starts_with('-')         ? 1
                                                       : 0;
  word.remove_prefix(word.starts_with('+') ? 1 : minus);
  const bool is_hex = word.starts_with("0x") || word.starts_with("0X");
  word.remove_prefix(is_hex ? 2 : 0);
  double number = 0;
  const auto [end, error] =
      std::from_chars(word.data(), word.data() + word.size(), number,
                      is_hex ? std::chars_format::hex : std::chars_format::general);
  const std::string_view suffix = word.substr(static_cast<size_t>(end - word.data()));
  const bool is_type = (suffix.size() < 2 && without_ends(suffix, "fhiuFUL").empty()) ||
                       suffix == "f32" || suffix == "u32" || suffix == "i32";
  if (error != std::errc{} || !is_type || word.starts_with('-')) {
    return std::nullopt;
  }
  return minus > 0 ? -number : number;
}

}  // namespace shadestep::reading
