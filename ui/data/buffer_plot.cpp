#include "ui/data/buffer_plot.h"
#include "renderer/inputs/typed_bytes.h"

#include <algorithm>
#include <cmath>

namespace shadestep::ui {
namespace {

constexpr uint64_t most_elements_read = 1U << 18U;
constexpr uint64_t elements_to_judge_by = 64;

bool starts_changed(const BufferStates& states, const BufferColumn& column) {
  for (uint64_t i = 0; i < std::min(column.size(), elements_to_judge_by); ++i) {
    if (states.differs(column.offset_of(i), column.type.size())) {
      return true;
    }
  }
  return false;
}

}  // namespace

void Extremes::add(double value) {
  if (std::isfinite(value)) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
}

BufferPlot plot_column(const BufferStates& states, const BufferColumn& column, size_t most_slices) {
  const uint64_t elements = column.size();
  const uint64_t slices = std::min<uint64_t>(elements, most_slices);
  BufferPlot plot{
      .every = std::max<uint64_t>(1, (elements + most_elements_read - 1) / most_elements_read)};
  for (uint64_t i = 0; i < slices; ++i) {
    PlotSlice& slice = plot.slices.emplace_back(PlotSlice{.first = i * elements / slices});
    for (uint64_t element = slice.first; element < (i + 1) * elements / slices;
         element += plot.every) {
      const uint64_t offset = column.offset_of(element);
      const Numbers numbers = read_numbers(column.type, states.now.bytes(), offset);
      for (size_t component = 0; component < numbers.size(); ++component) {
        slice.now.at(component).add(numbers[component]);
        plot.range.add(numbers[component]);
        slice.not_finite |= !std::isfinite(numbers[component]);
      }
      slice.changed |= states.differs(offset, column.type.size());
    }
  }
  return plot;
}

const BufferColumn* column_to_plot(const BufferTable& table) {
  if (table.only() != nullptr) {
    return table.only()->size() > 1 ? table.only() : nullptr;
  }
  const auto best = std::ranges::max_element(table.columns(), {}, [&](const BufferColumn& column) {
    return std::pair(column.size() > 1 && starts_changed(table.states(), column), column.size());
  });
  return best->size() > 1 ? &*best : nullptr;
}

}  // namespace shadestep::ui
