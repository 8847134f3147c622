// A buffer's bytes as typed, named rows: one for each scalar, vector or matrix, in WGSL's layout.
// Rows are found by arithmetic, so a table can show any part of a large buffer at once.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/tree/type.h"

namespace shadestep {

struct BufferRow {
  std::string path;  // `lights[2].color`, which is also its key in Scene::values.
  std::string key;   // `lights[].color`, which the rows of one column share.
  Type type;         // An atomic counts as its integer.
  uint64_t offset = 0;
};

// The rows that share a key: one member of every element.
struct BufferColumn {
  struct Array {
    uint64_t length = 0;
    uint64_t stride = 0;
  };

  std::string key;
  Type type;
  uint64_t offset = 0;        // Of the first.
  std::vector<Array> arrays;  // Those around it, the outermost first.

  uint64_t size() const;
  uint64_t offset_of(uint64_t index) const;
  BufferRow operator[](uint64_t index) const;
};

enum class Matrices : uint8_t { whole, by_column };

size_t scalars_in(const std::vector<BufferRow>& rows);

class BufferRows {
 public:
  // Of the variable `name`, bound to `bytes` bytes. A `buffer` counts as an array of u32.
  BufferRows(std::string name, Type type, uint64_t bytes, Matrices matrices = Matrices::whole);

  uint64_t size() const { return count(type_, 0); }
  BufferRow operator[](uint64_t index) const;
  // The rows that a path names: one, or many if it has `[]` or stops at a struct or an array. It
  // may end in one component, as in `tint.r`.
  std::vector<BufferRow> find(std::string_view path) const;
  // The first `most` of them, in order of offset.
  std::vector<BufferColumn> columns(size_t most) const;

 private:
  bool is_list(Type type) const;
  void collect(const BufferColumn& at, size_t most, std::vector<BufferColumn>& found) const;
  uint64_t length(Type array, uint64_t offset) const;
  uint64_t count(Type type, uint64_t offset) const;
  void collect(const BufferRow& at, std::string_view rest, std::vector<BufferRow>& found) const;

  std::string name_;
  Type type_;
  uint64_t bytes_ = 0;
  Matrices matrices_;
};

}  // namespace shadestep
