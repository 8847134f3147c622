// The numbers in a file or in pasted text, with whatever names and shape it gives them. Tables,
// JSON, source code, NPY and EXR all come to this one form.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/source/failure.h"

namespace shadestep {

// All the numbers that go by one name, in order: a column, or a member of every record.
struct Series {
  std::string name;  // `light.color`. Empty if the numbers have no names.
  std::vector<double> numbers;
  size_t columns = 0;  // The length of each line or innermost list, if several have one length.
  std::string fault;   // Why it cannot be used. A column of labels does no harm until it is.
};

// What the file says that its numbers are.
enum class NumberKind : uint8_t { unknown, byte, u16, unsigned_integer, signed_integer, real };

struct NumberTable {
  std::vector<Series> series;  // At least one.
  bool has_header = false;     // Each series is a column under a line of names.
  // A comment above a table with no header, which is where NumPy's savetxt puts the names.
  std::vector<std::string> commented_names;
  bool commas_may_be_decimal = false;  // Every line is like `1` or `1,5`.
  std::vector<size_t> shape;           // Of an NPY array or an EXR image.
  NumberKind kind = NumberKind::unknown;

  bool has_names() const { return series.size() > 1 || !series[0].name.empty(); }
};

enum class DataFormat : uint8_t { other, raw, csv, tsv, json, npy, exr };
// By the extension, in any case.
DataFormat data_format(std::string_view file_name);

// A `.bin` file never is one. The other formats always are, and so is a text with a line of
// numbers.
bool is_number_table(std::string_view contents, std::string_view file_name);
Outcome<NumberTable> read_number_table(std::string_view contents, std::string_view file_name);

}  // namespace shadestep
