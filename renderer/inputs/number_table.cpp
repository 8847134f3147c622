#include "renderer/inputs/number_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <optional>

#include "renderer/scene/limits.h"

namespace shadestep {
namespace {

std::string_view without_ends(std::string_view text, std::string_view ends) {
  text.remove_prefix(std::min(text.find_first_not_of(ends), text.size()));
  return text.substr(0, text.find_last_not_of(ends) + 1);
}

// What comes before the next of the separators, which is taken too.
std::string_view take_until(std::string_view& text, std::string_view separators) {
  const std::string_view part = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(
      std::min(text.size(), part.size() + (text.substr(part.size()).starts_with("\r\n") ? 2 : 1)));
  return part;
}

// Also as WGSL writes it: `0xFF`, `1.5f`, `2u`.
std::optional<double> cell_number(std::string_view cell) {
  cell.remove_prefix(cell.starts_with('+') ? 1 : 0);
  const bool is_hex = cell.starts_with("0x") || cell.starts_with("0X");
  cell.remove_prefix(is_hex ? 2 : 0);
  double number = 0;
  const auto [end, error] =
      std::from_chars(cell.data(), cell.data() + cell.size(), number,
                      is_hex ? std::chars_format::hex : std::chars_format::general);
  const std::string_view suffix = cell.substr(static_cast<size_t>(end - cell.data()));
  return error == std::errc{} && suffix.size() < 2 && without_ends(suffix, "fhiu").empty()
             ? std::optional(number)
             : std::nullopt;
}

bool is_utf16(std::string_view text) {
  return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF");
}

std::string_view without_utf8_mark(std::string_view text) {
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

// Whether it is text in which half of some line's words are numbers.
bool has_line_of_numbers(std::string_view text) {
  if (std::ranges::any_of(text,
                          [](unsigned char c) { return c < '\t' || (c > '\r' && c < ' '); })) {
    return false;
  }
  while (!text.empty()) {
    size_t numbers = 0;
    size_t others = 0;
    for (std::string_view line = take_until(text, "\r\n"); !line.empty();) {
      if (const std::string_view word = take_until(line, " \t,;|\"[](){}"); !word.empty()) {
        ++(cell_number(word) ? numbers : others);
      }
    }
    if (numbers > 0 && numbers >= others) {
      return true;
    }
  }
  return false;
}

// A line has one kind of separator, so that `1,5;2,5` is not taken for four numbers.
std::vector<std::string_view> cells_of(std::string_view line) {
  std::string_view separator = " ";
  for (const std::string_view candidate : {",", "\t", ";"}) {
    separator = line.find(candidate) != std::string_view::npos ? candidate : separator;
  }
  std::vector<std::string_view> cells;
  while (!line.empty()) {
    std::string_view cell = without_ends(take_until(line, separator), " \t[]");
    if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"') {
      cell = cell.substr(1, cell.size() - 2);
    }
    if (!cell.empty() || separator != " ") {
      cells.push_back(cell);
    }
  }
  while (!cells.empty() && cells.back().empty()) {
    cells.pop_back();
  }
  return cells;
}

// Adds a line's cells, or says what is wrong with them.
std::string add_cells(const std::vector<std::string_view>& cells, NumberTable& table) {
  const auto is_name = [](std::string_view cell) {
    return !cell.empty() && std::string_view("0123456789+-.#").find(cell[0]) == std::string::npos &&
           !cell_number(cell) && !has_line_of_numbers(cell);
  };
  if (table.numbers.empty() && table.names.empty() && std::ranges::all_of(cells, is_name)) {
    table.names.assign(cells.begin(), cells.end());
    table.columns = cells.size();
    return "";
  }
  const bool is_first = table.numbers.empty();
  for (const std::string_view cell : cells) {
    const std::optional<double> number = cell_number(cell);
    if (!number) {
      return fmt::format("has '{:.40}' in place of a number such as -1.5", cell);
    }
    table.numbers.push_back(*number);
  }
  if (!table.names.empty() && cells.size() != table.names.size()) {
    return fmt::format("has {} numbers, under a header of {} names", cells.size(),
                       table.names.size());
  }
  table.columns = is_first || table.columns == cells.size() ? cells.size() : 0;
  return "";
}

}  // namespace

bool is_number_table(std::string_view contents, std::string_view file_name) {
  std::string ending = std::filesystem::path(file_name).extension();
  std::ranges::transform(ending, ending.begin(), [](unsigned char c) { return std::tolower(c); });
  if (ending == ".bin" || ending == ".csv" || ending == ".tsv" || ending == ".json") {
    return ending != ".bin";
  }
  if (is_utf16(contents)) {
    std::string narrow(contents.substr(2));
    std::erase(narrow, '\0');
    return narrow.size() * 2 >= contents.size() - 2 && has_line_of_numbers(narrow);
  }
  return has_line_of_numbers(without_utf8_mark(contents));
}

Outcome<NumberTable> read_number_table(std::string_view text, std::string_view file_name) {
  const auto refuse = [&](std::string_view cause) {
    return Failure(FailureKind::usage, fmt::format("{}: {}", file_name, cause));
  };
  if (is_utf16(text)) {
    return refuse("it is UTF-16 text; save it as UTF-8");
  }
  if (text.size() > limits::number_file_bytes) {
    return refuse(fmt::format("a text file of numbers may have {} MiB; give raw bytes instead",
                              limits::number_file_bytes >> 20U));
  }
  text = without_utf8_mark(text);
  NumberTable table;
  bool only_whole_pairs = true;
  bool has_pair = false;
  for (size_t line_number = 1; !text.empty(); ++line_number) {
    std::string_view line = take_until(text, "\r\n");
    // A comment's # has a space after it, unlike a spreadsheet's #N/A.
    line = line == "#" ? "" : line.substr(0, std::min(line.find("# "), line.find("//")));
    const std::vector<std::string_view> cells = cells_of(without_ends(line, " \t[]"));
    if (cells.empty()) {
      continue;
    }
    if (const std::string fault = add_cells(cells, table); !fault.empty()) {
      return refuse(
          fmt::format("line {} {}. Start a line with '# ' to skip it, or name the file .bin "
                      "if its bytes are meant",
                      line_number, fault));
    }
    if (!table.numbers.empty()) {
      only_whole_pairs &=
          cells.size() <= 2 &&
          without_ends(line, " \t").find_first_not_of("0123456789-,") == std::string::npos;
      has_pair |= cells.size() == 2;
    }
  }
  if (table.numbers.empty()) {
    return refuse("it has no numbers");
  }
  if (table.names.empty() && table.columns == table.numbers.size()) {
    table.columns = 0;
  }
  table.commas_may_be_decimal = only_whole_pairs && has_pair;
  return table;
}

}  // namespace shadestep
