// A text file of numbers: a list, a CSV or TSV table, or JSON arrays.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/source/failure.h"

namespace shadestep {

struct NumberTable {
  std::vector<double> numbers;
  std::vector<std::string> names;      // From a header line, if there is one.
  size_t columns = 0;                  // 0 unless there are several lines, all of one length.
  bool commas_may_be_decimal = false;  // Every line is like `1` or `1,5`.
};

// A `.bin` file never is one. A `.csv`, `.tsv` or `.json` file always is, and any other if it is
// text with a line of numbers.
bool is_number_table(std::string_view contents, std::string_view file_name);
Outcome<NumberTable> read_number_table(std::string_view text, std::string_view file_name);

}  // namespace shadestep
