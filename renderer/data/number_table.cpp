// Tells what kind of file holds the numbers, and hands it to its reader.

#include "renderer/data/number_table.h"

#include <iconv.h>

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "renderer/data/exr.h"
#include "renderer/data/limits.h"
#include "renderer/data/npy.h"
#include "renderer/data/reading.h"

namespace shadestep {
namespace {

// In UTF-8, with no byte order mark. None if it is marked as UTF-16, and is not.
std::optional<std::string> plain_text(std::string_view bytes) {
  if (!bytes.starts_with("\xFF\xFE") && !bytes.starts_with("\xFE\xFF")) {
    return std::string(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0));
  }
  std::string wide(bytes);
  std::string text(bytes.size() * 2, '\0');
  char* from = wide.data();
  char* to = text.data();
  size_t unread = wide.size();
  size_t room = text.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  return unread == 0 ? std::optional(text) : std::nullopt;
}

bool is_binary(std::string_view text) {
  return std::ranges::any_of(text,
                             [](unsigned char c) { return c < '\t' || (c > '\r' && c < ' '); });
}

bool is_zip(std::string_view contents) { return contents.starts_with("PK\3\4"); }

// Whether half of some line's words are numbers.
bool has_line_of_numbers(std::string_view text) {
  while (!text.empty()) {
    size_t numbers = 0;
    size_t others = 0;
    for (std::string_view line = reading::take_line(text); !line.empty();) {
      const std::string_view word = line.substr(0, line.find_first_of(" \t,;:|\"[](){}"));
      line.remove_prefix(std::min(word.size() + 1, line.size()));
      if (!word.empty()) {
        ++(reading::number_in_text(word) ? numbers : others);
      }
    }
    if (numbers > 0 && numbers >= others) {
      return true;
    }
  }
  return false;
}

// A table may have brackets in its header, but a literal ends in one, or opens one and is cut
// short.
bool is_literal(std::string_view text) {
  std::string_view first;
  std::string_view last;
  while (!text.empty()) {
    const std::string_view line =
        reading::without_ends(reading::without_comment(reading::take_line(text)));
    first = first.empty() ? line : first;
    last = line.empty() ? last : line;
  }
  return first.starts_with('[') || first.starts_with('{') ||
         last.find_first_of("[](){}=") != std::string_view::npos;
}

NumberTable read_any(std::string_view contents, DataFormat format) {
  if (is_npy(contents) || format == DataFormat::npy) {
    return read_npy(contents);
  }
  if (is_exr(contents) || format == DataFormat::exr) {
    return read_exr(contents);
  }
  if (is_zip(contents)) {
    reading::refuse(
        "it is an archive, as .npz and .xlsx are; save one array with numpy.save, or the sheet as "
        "CSV, or name it .bin if its bytes are meant");
  }
  if (contents.size() > limits::number_file_bytes) {
    reading::refuse("a text of numbers may have {} MiB; give NPY or raw bytes instead",
                    limits::number_file_bytes >> 20U);
  }
  const std::optional<std::string> text = plain_text(contents);
  if (!text || is_binary(*text)) {
    reading::refuse(
        "it is not text in UTF-8, or in UTF-16 with a byte order mark; name it .bin if its bytes "
        "are meant");
  }
  const bool is_sheet = format == DataFormat::csv || format == DataFormat::tsv;
  const bool has_brackets =
      is_sheet ? text->starts_with('[') : format == DataFormat::json || is_literal(*text);
  return has_brackets ? reading::read_literal(*text) : reading::read_cells(*text);
}

}  // namespace

DataFormat data_format(std::string_view file_name) {
  constexpr std::string_view endings[] = {".bin", ".csv", ".tsv", ".json", ".npy", ".exr"};
  std::string ending = std::filesystem::path(file_name).extension();
  std::ranges::transform(ending, ending.begin(), [](unsigned char c) { return std::tolower(c); });
  const auto* found = std::ranges::find(endings, ending);
  return found == std::end(endings) ? DataFormat::other
                                    : static_cast<DataFormat>(found - endings + 1);
}

bool is_number_table(std::string_view contents, std::string_view file_name) {
  if (const DataFormat format = data_format(file_name); format != DataFormat::other) {
    return format != DataFormat::raw;
  }
  const std::optional<std::string> text = plain_text(contents);
  if (!text || is_binary(*text)) {
    return is_npy(contents) || is_zip(contents);
  }
  const size_t digit = text->find_first_of("0123456789", text->find_first_of("[({"));
  return reading::without_ends(*text, " \t\r\n").starts_with('[') || has_line_of_numbers(*text) ||
         (is_literal(*text) && text->find_first_of("])}", digit) != std::string::npos);
}

Outcome<NumberTable> read_number_table(std::string_view contents, std::string_view file_name) try {
  NumberTable table = read_any(contents, data_format(file_name));
  if (table.series.size() == 1 && !table.series[0].fault.empty()) {
    reading::refuse("{}", table.series[0].fault);
  }
  if (std::ranges::all_of(table.series, [](const Series& series) {
        return series.numbers.empty() && series.fault.empty();
      })) {
    reading::refuse("it has no numbers");
  }
  return table;
} catch (const Failure& failure) {
  return reading::in_file(file_name, failure);
}

}  // namespace shadestep
