// Shares a table's numbers out among the lanes of a type: by name if they have names, and else in
// order.

#pragma once

#include <vector>

#include "renderer/data/number_table.h"
#include "renderer/inputs/table_layout.h"

namespace shadestep {

// A view of the table.
struct LaneNumbers {
  const TableLane* lane = nullptr;
  uint64_t stride = 0;  // In bytes, from one row of the type to the next.
  uint64_t rows = 0;
  const double* first = nullptr;
  size_t step = 0;

  double operator[](uint64_t row) const { return first[row * step]; }
};

struct ColumnMatches {
  std::vector<LaneNumbers> lanes;    // In order of offset.
  std::optional<uint64_t> elements;  // Of the runtime-sized array, if it is given anything.
};

enum class Missing : uint8_t { refused, allowed };

// The series become one with no name, row after row.
void join_columns(NumberTable& table);

// It may rearrange `table`, which must outlive the result, as must `layout`. Throws a Failure whose
// cause follows a file's name: `has 3 columns, but...`.
ColumnMatches match_table(NumberTable& table, const TableLayout& layout, Missing missing);

}  // namespace shadestep
