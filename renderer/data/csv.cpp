#include "renderer/data/csv.h"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "renderer/data/limits.h"
#include "renderer/data/reading.h"

namespace shadestep {
namespace {

bool would_not_stay_text(std::string name) {
  constexpr std::string_view months[] = {"january",   "february", "march",    "april",
                                         "may",       "june",     "july",     "august",
                                         "september", "october",  "november", "december"};
  // Excel takes a file that starts with `ID` for another format.
  if (name.empty() || name == "ID") {
    return !name.empty();
  }
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
  const std::string_view stem = reading::without_ends(name, "0123456789");
  const bool is_date =
      stem.size() >= 3 && stem.size() < name.size() &&
      std::ranges::any_of(months, [&](auto month) { return month.starts_with(stem); });
  const auto first = static_cast<unsigned char>(name[0]);
  return is_date || reading::number_in_text(name) ||
         (std::isalpha(first) == 0 && first != '_' && first < 0x80);
}

}  // namespace

CsvWriter::CsvWriter(std::span<const std::string> names, char separator) : separator_(separator) {
  for (const std::string& name : names) {
    const char* quote = name.find_first_of("\",;\t\r\n") != std::string::npos ? "\"" : "";
    text_.append(quote).append(would_not_stay_text(name) ? "'" : "");
    for (const char letter : name) {
      text_.append(letter == '"' ? 2 : 1, letter);
    }
    text_.append(quote) += separator;
  }
  end_line();
  // Without the mark, Excel does not take it for UTF-8.
  if (std::ranges::any_of(text_, [](unsigned char c) { return c >= 0x80; })) {
    text_.insert(0, "\xEF\xBB\xBF");
  }
}

void CsvWriter::add(double number, bool is_float) {
  const auto narrow = static_cast<float>(number);
  std::string cell = std::isnan(number) ? "nan"
                     : is_float         ? fmt::format("{}", narrow)
                                        : fmt::format("{}", number);
  // Readers round twice, to a double first, and for a rare float that gives its neighbour.
  if (is_float && !std::isnan(number) &&
      static_cast<float>(reading::number_in_text(cell).value_or(0)) != narrow) {
    cell = fmt::format("{}", number);
  }
  text_.append(cell) += separator_;
}

void CsvWriter::end_line() {
  text_.back() = '\n';
  if (text_.size() > limits::number_file_bytes) {
    reading::refuse("as text it would pass the limit of {} MiB; save it as .npy",
                    limits::number_file_bytes >> 20U);
  }
}

}  // namespace shadestep
