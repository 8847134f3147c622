// Walks a type's layout by index or by path.

#include "renderer/inputs/rows.h"

#include <fmt/format.h>

#include <charconv>

#include "compiler/tree/store.h"
#include "renderer/inputs/typed_bytes.h"

namespace shadestep {
namespace {

Type item_type(Type list) {
  return list.is(TypeKind::buffer) ? Store::basic(TypeKind::u32) : list.element();
}
uint64_t item_stride(Type list) { return list.is(TypeKind::buffer) ? 4 : list.stride(); }
Type plain(Type type) { return type.is(TypeKind::atomic) ? type.element() : type; }

BufferRow item_row(const BufferRow& list, uint64_t index) {
  return {fmt::format("{}[{}]", list.path, index), list.key + "[]", plain(item_type(list.type)),
          list.offset + index * item_stride(list.type)};
}

BufferRow member_row(const BufferRow& structure, const Member& member) {
  return {fmt::format("{}.{}", structure.path, member.name),
          fmt::format("{}.{}", structure.key, member.name), plain(member.type),
          structure.offset + member.offset};
}

}  // namespace

uint64_t BufferColumn::size() const {
  uint64_t rows = 1;
  for (const Array& array : arrays) {
    rows *= array.length;
  }
  return rows;
}

uint64_t BufferColumn::offset_of(uint64_t index) const {
  uint64_t at = offset;
  for (size_t level = arrays.size(); level-- > 0; index /= arrays[level].length) {
    at += index % arrays[level].length * arrays[level].stride;
  }
  return at;
}

BufferRow BufferColumn::operator[](uint64_t index) const {
  BufferRow row{key, key, type, offset_of(index)};
  for (size_t level = arrays.size(); level-- > 0; index /= arrays[level].length) {
    row.path.insert(row.path.rfind("[]") + 1, std::to_string(index % arrays[level].length));
  }
  return row;
}

BufferRows::BufferRows(std::string name, Type type, uint64_t bytes, Matrices matrices)
    : name_(std::move(name)), type_(plain(type)), bytes_(bytes), matrices_(matrices) {}

bool BufferRows::is_list(Type type) const {
  return type.is(TypeKind::array) || type.is(TypeKind::buffer) ||
         (type.is(TypeKind::matrix) && matrices_ == Matrices::by_column);
}

uint64_t BufferRows::length(Type array, uint64_t offset) const {
  if (!array.is(TypeKind::buffer) && array.extent() == Extent::fixed) {
    return array.count();
  }
  return offset < bytes_ ? (bytes_ - offset) / item_stride(array) : 0;
}

uint64_t BufferRows::count(Type type, uint64_t offset) const {
  if (is_list(type)) {
    return length(type, offset) * count(item_type(type), offset);
  }
  if (!type.is(TypeKind::structure)) {
    return 1;
  }
  uint64_t rows = 0;
  for (const Member& member : type.members()) {
    rows += count(member.type, offset + member.offset);
  }
  return rows;
}

BufferRow BufferRows::operator[](uint64_t index) const {
  BufferRow row{name_, name_, type_, 0};
  while (is_list(row.type) || row.type.is(TypeKind::structure)) {
    if (is_list(row.type)) {
      const uint64_t each = count(item_type(row.type), row.offset);
      row = item_row(row, index / each);
      index %= each;
      continue;
    }
    const Member* member = row.type.members().data();
    for (; member != &row.type.members().back(); ++member) {
      const uint64_t rows = count(member->type, row.offset + member->offset);
      if (index < rows) {
        break;
      }
      index -= rows;
    }
    row = member_row(row, *member);
  }
  return row;
}

std::vector<BufferRow> BufferRows::find(std::string_view path) const {
  std::vector<BufferRow> found;
  if (path.starts_with(name_)) {
    collect({name_, name_, type_, 0}, path.substr(name_.size()), found);
  }
  return found;
}

void BufferRows::collect(const BufferRow& at, std::string_view rest,
                         std::vector<BufferRow>& found) const {
  const std::string_view step = rest.substr(0, rest.find_first_of(".[", 1));
  const std::string_view after = rest.substr(step.size());
  if (is_list(at.type)) {
    const uint64_t items = length(at.type, at.offset);
    uint64_t index = 0;
    if (step.empty() || step == "[]") {
      for (; index < items; ++index) {
        collect(item_row(at, index), after, found);
      }
    } else if (std::from_chars(step.data() + 1, step.data() + step.size(), index);
               step == fmt::format("[{}]", index) && index < items) {
      collect(item_row(at, index), after, found);
    }
  } else if (at.type.is(TypeKind::structure)) {
    for (const Member& member : at.type.members()) {
      if (step.empty() || (step[0] == '.' && step.substr(1) == member.name)) {
        collect(member_row(at, member), after, found);
      }
    }
  } else if (rest.empty()) {
    found.push_back(at);
  } else if (at.type.is(TypeKind::vector) && rest.size() == 2 && rest[0] == '.') {
    const size_t letter = std::string_view("xyzwrgba").find(rest[1]);
    if (letter != std::string_view::npos && letter % 4 < at.type.count()) {
      const Type scalar = at.type.element();
      found.push_back(
          {at.path + std::string(rest), at.key, scalar, at.offset + letter % 4 * scalar.size()});
    }
  }
}

std::vector<BufferColumn> BufferRows::columns(size_t most) const {
  std::vector<BufferColumn> found;
  collect({name_, type_}, most, found);
  return found;
}

void BufferRows::collect(const BufferColumn& at, size_t most,
                         std::vector<BufferColumn>& found) const {
  if (found.size() == most) {
    return;
  }
  if (is_list(at.type)) {
    BufferColumn item{at.key + "[]", plain(item_type(at.type)), at.offset, at.arrays};
    item.arrays.push_back({length(at.type, at.offset), item_stride(at.type)});
    collect(item, most, found);
  } else if (at.type.is(TypeKind::structure)) {
    for (const Member& member : at.type.members()) {
      collect({fmt::format("{}.{}", at.key, member.name), plain(member.type),
               at.offset + member.offset, at.arrays},
              most, found);
    }
  } else {
    found.push_back(at);
  }
}

size_t scalars_in(const std::vector<BufferRow>& rows) {
  size_t count = 0;
  for (const BufferRow& row : rows) {
    count += scalar_count(row.type);
  }
  return count;
}

}  // namespace shadestep
