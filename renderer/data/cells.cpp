// Tables as spreadsheets, pandas, R and NumPy save them, and plain lists of numbers.

#include <algorithm>
#include <cmath>

#include "renderer/data/reading.h"

namespace shadestep::reading {
namespace {

using Cells = std::vector<std::string_view>;
constexpr size_t nowhere = std::string_view::npos;

// The first of the characters that is not between quotes.
size_t find_unquoted(std::string_view text, std::string_view characters) {
  bool quoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    quoted ^= text[i] == '"';
    if (!quoted && characters.find(text[i]) != nowhere) {
      return i;
    }
  }
  return nowhere;
}

// A line, less its comment. A quoted cell may go on over several.
std::string_view take_record(std::string_view& text, std::string_view& comment) {
  const char* start = text.data();
  std::string_view line = take_line(text);
  const std::string_view bare = without_comment(line);
  if (std::ranges::count(bare, '"') % 2 == 0) {
    comment = line.substr(bare.size());
    return bare;
  }
  for (auto quotes = std::ranges::count(line, '"'); quotes % 2 == 1 && !text.empty();) {
    line = take_line(text);
    quotes += std::ranges::count(line, '"');
  }
  comment = {};
  return {start, line.data() + line.size()};
}

// A text has one separator, so that `1,5;2,5` is not taken for four numbers. Only lines with
// digits choose it, as a title may have any.
char separator_of(std::string_view text) {
  constexpr std::string_view weakest_first = " ,\t;";
  size_t strongest = 0;
  for (std::string_view comment; !text.empty();) {
    const std::string_view line = without_ends(take_record(text, comment));
    for (size_t i = strongest + 1; i < weakest_first.size(); ++i) {
      const bool has_digits = line.find_first_of("0123456789") != nowhere;
      const size_t at = has_digits ? find_unquoted(line, weakest_first.substr(i, 1)) : nowhere;
      strongest = at != nowhere ? i : strongest;
    }
  }
  return weakest_first[strongest];
}

Cells cells_of(std::string_view line, char separator) {
  Cells cells;
  while (!line.empty()) {
    const std::string_view whole = line.substr(0, find_unquoted(line, {&separator, 1}));
    line.remove_prefix(std::min(whole.size() + 1, line.size()));
    const std::string_view cell = without_ends(whole, " \t\"");
    if (!cell.empty() || separator != ' ') {
      cells.push_back(cell);
    }
  }
  while (!cells.empty() && cells.back().empty()) {
    cells.pop_back();
  }
  return cells;
}

bool is_label(std::string_view cell) {
  return cell.empty() ||
         (std::string_view("0123456789+-.#").find(cell[0]) == nowhere && !number_in_text(cell));
}

// What pandas calls columns that have no names.
bool counts_from_zero(const Cells& cells) {
  for (size_t i = 0; i < cells.size(); ++i) {
    if (cells[i] != std::to_string(i)) {
      return false;
    }
  }
  return true;
}

class CellReader {
 public:
  explicit CellReader(char separator) : separator_(separator) {}

  NumberTable read(std::string_view text, size_t first_line) {
    for (line_ = first_line; !text.empty(); ++line_) {
      std::string_view comment;
      const std::string_view record = take_record(text, comment);
      Cells cells = cells_of(record, separator_);
      if (cells.empty()) {
        follows_gap_ = true;
        comment_ = rows_ == 0 && comment.size() > 2 ? comment.substr(2) : comment_;
      } else if (rows_ > 0 || !take_header(cells)) {
        drop_title(cells);
        const bool is_spaced = !table_.has_header && cells.size() == 1 && separator_ == ',';
        add_row(is_spaced ? cells_of(record, ' ') : cells, record);
      }
      line_ += static_cast<size_t>(std::ranges::count(record, '\n'));
    }
    return finish();
  }

 private:
  // A line of words above the numbers is the header, or a title if a wider one follows.
  bool take_header(Cells cells) {
    const bool has_index = cells.size() > 1 && (cells[0].empty() || cells[0] == "Unnamed: 0");
    cells.erase(cells.begin(), cells.begin() + (has_index ? 1 : 0));
    const bool is_numbered = has_index && separator_ != ' ' && counts_from_zero(cells);
    if (!is_numbered && (!std::ranges::all_of(cells, is_label) ||
                         (table_.has_header && cells.size() <= table_.series.size()))) {
      return false;
    }
    skipped_ = has_index ? 1 : 0;
    follows_gap_ = false;
    table_.has_header = !is_numbered;
    table_.series.assign(is_numbered ? 1 : cells.size(), {});
    for (size_t i = 0; !is_numbered && i < cells.size(); ++i) {
      table_.series[i].name = cells[i];
    }
    return true;
  }

  // One cell, apart from the wider rows below it, names no column.
  void drop_title(const Cells& first_row) {
    if (rows_ == 0 && follows_gap_ && table_.series.size() == 1 && skipped_ == 0 &&
        first_row.size() > 1) {
      table_ = {.series = {{}}};
    }
  }

  std::optional<double> number_of(std::string_view cell) {
    const size_t comma = cell.find(',');
    if (comma == nowhere) {
      const std::optional<double> number = number_in_text(cell);
      if (number && dotted_.empty() && cell.find('.') != nowhere) {
        dotted_ = place_of(cell);
      }
      return number;
    }
    std::string dotted(cell);
    dotted[comma] = '.';
    const std::optional<double> number = number_in_text(dotted);
    if (number) {
      const bool may_group = cell.size() == comma + 4 && std::abs(*number) >= 1 &&
                             std::abs(*number) < 1000 && separator_ != ';';
      commas_are_decimal_ |= !may_group;
      with_comma_ = with_comma_.empty() ? place_of(cell) : with_comma_;
    }
    return number;
  }

  std::string place_of(std::string_view cell) const {
    return fmt::format("line {} has '{:.40}'", line_, cell);
  }

  void add_cell(std::string_view cell, Series& series) {
    if (const std::optional<double> number = number_of(cell)) {
      series.numbers.push_back(*number);
    } else if (series.fault.empty()) {
      series.fault =
          fmt::format("{} in place of a number such as -1.5; {}", place_of(cell),
                      cell.empty()                ? "write nan for one that is missing"
                      : cell.find(',') != nowhere ? "save it with no thousands separators"
                                                  : "a line that starts '# ' is skipped");
    }
  }

  void add_row(Cells cells, std::string_view record) {
    cells.erase(cells.begin(), cells.begin() + static_cast<ptrdiff_t>(skipped_));
    if (table_.has_header) {
      add_under_header(cells);
    } else {
      Series& all = table_.series[0];
      for (const std::string_view cell : cells) {
        add_cell(cell, all);
      }
      all.columns = rows_ == 0 || all.columns == cells.size() ? cells.size() : 0;
      may_be_numbered_ = rows_ == 0 ? cells.size() > 1 && counts_from_zero(cells)
                                    : may_be_numbered_ && std::ranges::all_of(cells, [](auto cell) {
                                        return cell.find('.') != nowhere;
                                      });
    }
    only_whole_pairs_ &= separator_ == ',' && cells.size() <= 2 &&
                         without_ends(record).find_first_not_of("0123456789-,") == nowhere;
    has_pair_ |= cells.size() == 2;
    ++rows_;
  }

  // A column may end before the others do, but may have no gaps.
  void add_under_header(const Cells& cells) {
    if (cells.size() > table_.series.size()) {
      refuse("line {} has {} cells, under a header of {} name{}", line_, cells.size(),
             table_.series.size(), table_.series.size() == 1 ? "" : "s");
    }
    first_gaps_.resize(table_.series.size());
    for (size_t i = 0; i < table_.series.size(); ++i) {
      Series& series = table_.series[i];
      if (i >= cells.size() || cells[i].empty()) {
        first_gaps_[i] = first_gaps_[i] == 0 ? line_ : first_gaps_[i];
      } else if (first_gaps_[i] == 0) {
        add_cell(cells[i], series);
      } else if (series.fault.empty()) {
        series.fault =
            fmt::format("line {} has an empty cell under '{:.40}'; write nan for a missing number",
                        first_gaps_[i], series.name);
      }
    }
  }

  NumberTable finish() {
    if (!with_comma_.empty() && !dotted_.empty()) {
      refuse("{} and {}; save it with one decimal mark, and no thousands separators", with_comma_,
             dotted_);
    }
    if (!with_comma_.empty() && !commas_are_decimal_) {
      refuse("{}, whose comma may be decimal or may part thousands; write 1.234 or 1234",
             with_comma_);
    }
    if (may_be_numbered_ && rows_ > 2 && table_.series[0].columns > 0) {
      refuse(
          "its first line counts from 0, and may be data or pandas' names for the columns; write "
          "0.0 for data, or save with header=False");
    }
    if (!table_.has_header) {
      const Cells names = cells_of(comment_, separator_of(std::string(comment_) + '0'));
      if (names.size() == table_.series[0].columns) {
        table_.commented_names.assign(names.begin(), names.end());
      }
      table_.series[0].columns = rows_ > 1 ? table_.series[0].columns : 0;
    }
    table_.commas_may_be_decimal = only_whole_pairs_ && has_pair_ && !table_.has_header;
    return std::move(table_);
  }

  char separator_;
  NumberTable table_{.series = {{}}};
  size_t line_ = 1;
  size_t rows_ = 0;
  size_t skipped_ = 0;  // Of each line's cells: 1 for an index column.
  std::string_view comment_;
  std::vector<size_t> first_gaps_;  // For each column, the line of its first empty cell, or 0.
  std::string dotted_;              // Where each decimal mark is first used.
  std::string with_comma_;
  bool follows_gap_ = false;  // Since the header.
  bool commas_are_decimal_ = false;
  bool may_be_numbered_ = false;
  bool only_whole_pairs_ = true;
  bool has_pair_ = false;
};

// One name over lines like `1,5` is a single column, with decimal commas.
bool is_lone_column(std::string_view text) {
  const std::string_view name = without_ends(take_line(text), " \t\"");
  return !name.empty() && is_label(name) && name.find_first_of(",;\t ") == nowhere &&
         text.find_first_not_of("0123456789-,eE\r\n") == nowhere;
}

}  // namespace

NumberTable read_cells(std::string_view text) {
  std::string_view rest = text;
  if (const std::string_view first = without_ends(take_line(rest), "\"");
      first.starts_with("sep=") && first.size() > 4) {
    return CellReader(first[4]).read(rest, 2);
  }
  return CellReader(is_lone_column(text) ? '\t' : separator_of(text)).read(text, 1);
}

}  // namespace shadestep::reading
