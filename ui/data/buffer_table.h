// A buffer after a run as a typed table, with what differs from an earlier state of it marked.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "renderer/inputs/inputs.h"
#include "renderer/inputs/rows.h"

namespace shadestep::ui {

// Two states of one buffer. Its type belongs to a plan, so keep that alive.
struct BufferStates {
  std::string name;
  Type type;
  Blob now;
  Blob then;  // As large as `now`.

  bool operator==(const BufferStates&) const = default;

  // Both stop at the buffer's end.
  bool differs(uint64_t offset, uint64_t size) const;
  std::optional<uint64_t> next_difference(uint64_t from) const;
};

// A scalar, a vector or a matrix's column.
struct TableRow : BufferRow {
  Numbers now;
  Numbers then;
  std::array<bool, 4> changed{};  // By their bits, so -0 differs from 0.
  bool shaded = false;            // Alternates from one element of an array to the next.
};

class BufferTable {
 public:
  // `only` is the key of the one column to list, or else anything.
  explicit BufferTable(BufferStates states, std::string_view only = "");

  const BufferStates& states() const { return states_; }
  const std::vector<BufferColumn>& columns() const { return columns_; }
  // None while it lists them all.
  const BufferColumn* only() const { return only_ ? &columns_[*only_] : nullptr; }

  uint64_t size() const { return only_ ? only()->size() : rows_.size(); }
  TableRow operator[](uint64_t index) const;
  // The last row that starts at or before a byte, or else the first.
  uint64_t row_at(uint64_t offset) const;
  // The first changed row from `from` on, going round past the end.
  std::optional<uint64_t> next_change(uint64_t from) const;
  // `lights[2].color: vec3f`, or that the byte is padding.
  std::string describe_byte(uint64_t offset) const;

 private:
  BufferRow place(uint64_t index) const { return only_ ? (*only())[index] : rows_[index]; }
  std::optional<uint64_t> change_from(uint64_t row) const;

  BufferStates states_;
  BufferRows rows_;
  std::vector<BufferColumn> columns_;
  std::optional<size_t> only_;
};

// How many bytes differ, counting whole scalars as `verify` does.
uint64_t changed_bytes(const BufferStates& states);
// With as many digits as tell it apart, or as fit in `characters`. An integer is never rounded.
std::string fitted_number(Type type, double number, size_t characters);

}  // namespace shadestep::ui
