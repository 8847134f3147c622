#include "ui/data/buffer_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "renderer/inputs/typed_bytes.h"
#include "renderer/verify/compare.h"

namespace shadestep::ui {
namespace {

constexpr size_t most_columns = 512;

// Of the first array in a path.
uint64_t element_in(std::string_view path) {
  uint64_t element = 0;
  if (const size_t open = path.find('['); open != std::string_view::npos) {
    std::from_chars(path.data() + open + 1, path.data() + path.size(), element);
  }
  return element;
}

}  // namespace

bool BufferStates::differs(uint64_t offset, uint64_t size) const {
  return offset < now.size() && std::memcmp(now.data() + offset, then.data() + offset,
                                            std::min(size, now.size() - offset)) != 0;
}

std::optional<uint64_t> BufferStates::next_difference(uint64_t from) const {
  if (from >= now.size() || now.data() == then.data()) {
    return std::nullopt;
  }
  const uint8_t* end = now.data() + now.size();
  const uint8_t* found = std::mismatch(now.data() + from, end, then.data() + from).first;
  return found == end ? std::nullopt : std::optional<uint64_t>(found - now.data());
}

BufferTable::BufferTable(BufferStates states, std::string_view only)
    : states_(std::move(states)),
      rows_(states_.name, states_.type, states_.now.size(), Matrices::by_column),
      columns_(rows_.columns(most_columns)) {
  if (const auto found = std::ranges::find(columns_, only, &BufferColumn::key);
      found != columns_.end()) {
    only_ = found - columns_.begin();
  }
}

TableRow BufferTable::operator[](uint64_t index) const {
  TableRow row{place(index)};
  row.now = read_numbers(row.type, states_.now.bytes(), row.offset);
  row.then = read_numbers(row.type, states_.then.bytes(), row.offset);
  const uint64_t size = row.type.scalar().size();
  for (size_t i = 0; i < row.now.size(); ++i) {
    row.changed.at(i) = states_.differs(row.offset + i * size, size);
  }
  row.shaded = (row.path == row.key ? index : element_in(row.path)) % 2 != 0;
  return row;
}

uint64_t BufferTable::row_at(uint64_t offset) const {
  uint64_t low = 0;
  for (uint64_t high = size(); high - low > 1;) {
    const uint64_t middle = low + (high - low) / 2;
    ((only_ ? only()->offset_of(middle) : rows_[middle].offset) <= offset ? low : high) = middle;
  }
  return low;
}

// It jumps from one differing byte to the next, since most rows of a long buffer may be the same.
std::optional<uint64_t> BufferTable::change_from(uint64_t row) const {
  while (row < size()) {
    const BufferRow at = place(row);
    const std::optional<uint64_t> byte = states_.next_difference(at.offset);
    if (!byte || *byte < at.offset + at.type.size()) {
      return byte ? std::optional(row) : std::nullopt;
    }
    row = std::max(row + 1, row_at(*byte));
  }
  return std::nullopt;
}

std::optional<uint64_t> BufferTable::next_change(uint64_t from) const {
  const std::optional<uint64_t> later = change_from(from);
  return later || from == 0 ? later : change_from(0);
}

std::string BufferTable::describe_byte(uint64_t offset) const {
  const BufferTable whole(states_);
  const TableRow row = whole[whole.row_at(offset)];
  if (offset >= row.offset + row.type.size()) {
    return fmt::format("Padding after `{}`", row.path);
  }
  return fmt::format("`{}` = {}", row.path, numbers_text(row.type, row.now));
}

uint64_t changed_bytes(const BufferStates& states) {
  const auto written = [&](const Blob& bytes) {
    return std::vector<shadestep::Written>{
        {.name = states.name, .type = states.type, .bytes = bytes}};
  };
  return compare(written(states.then), written(states.now), 0).bytes();
}

std::string fitted_number(Type type, double number, size_t characters) {
  std::string text = numbers_text(type, std::array{number});
  const bool rounds = type.scalar().is_float() && std::isfinite(number);
  for (int digits = 8; rounds && digits > 0 && text.size() > characters; --digits) {
    text = fmt::format("{:.{}g}", number, digits);
  }
  return text;
}

}  // namespace shadestep::ui
