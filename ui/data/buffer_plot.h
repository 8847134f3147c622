// One member of every element of a buffer, reduced to as many slices as a plot has pixels.

#pragma once

#include <array>
#include <limits>
#include <vector>

#include "ui/data/buffer_table.h"

namespace shadestep::ui {

// Of finite values. It is empty until one is added.
struct Extremes {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  bool empty() const { return low > high; }
  void add(double value);
};

struct PlotSlice {
  uint64_t first = 0;           // Its first element.
  std::array<Extremes, 4> now;  // For each component.
  bool changed = false;
  bool not_finite = false;
};

struct BufferPlot {
  std::vector<PlotSlice> slices;
  Extremes range;
  uint64_t every = 1;  // Of a very long array, only every so many elements are read.
};

BufferPlot plot_column(const BufferStates& states, const BufferColumn& column, size_t most_slices);
// The one that is most worth plotting: the first long one that changed. None if there is no array.
const BufferColumn* column_to_plot(const BufferTable& table);

}  // namespace shadestep::ui
