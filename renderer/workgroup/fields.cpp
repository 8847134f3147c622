#include "renderer/workgroup/fields.h"

#include <fmt/core.h>

namespace shadestep::workgroup {
namespace {

void add_fields(MemoryField whole, std::vector<MemoryField>& fields) {
  const Type type = whole.type;
  if (type.is(TypeKind::array) || type.is(TypeKind::matrix)) {
    whole.path += "[]";
    whole.type = type.element();
    whole.subscripts.push_back({type.count(), leaf_count(type.element())});
    add_fields(std::move(whole), fields);
  } else if (type.is(TypeKind::structure)) {
    uint32_t first = whole.first;
    for (const Member& member : type.members()) {
      add_fields(
          {fmt::format("{}.{}", whole.path, member.name), member.type, first, whole.subscripts},
          fields);
      first += leaf_count(member.type);
    }
  } else {
    fields.push_back(std::move(whole));
  }
}

}  // namespace

uint32_t MemoryField::cell_count() const {
  uint32_t count = 1;
  for (const Subscript& subscript : subscripts) {
    count *= subscript.count;
  }
  return count;
}

std::vector<uint32_t> MemoryField::indices(uint32_t cell) const {
  std::vector<uint32_t> all(subscripts.size());
  for (size_t i = all.size(); i-- > 0; cell /= subscripts[i].count) {
    all[i] = cell % subscripts[i].count;
  }
  return all;
}

uint32_t MemoryField::first_scalar(uint32_t cell) const {
  uint32_t scalar = first;
  for (size_t i = subscripts.size(); i-- > 0; cell /= subscripts[i].count) {
    scalar += cell % subscripts[i].count * subscripts[i].stride;
  }
  return scalar;
}

std::string MemoryField::cell_name(uint32_t cell) const {
  std::string text = path;
  for (const uint32_t index : indices(cell)) {
    text.insert(text.find("[]") + 1, std::to_string(index));
  }
  return text;
}

std::string MemoryField::name() const { return path.substr(0, path.find_last_not_of("[]") + 1); }

std::vector<MemoryField> fields_of(std::span<const SharedVariable> variables) {
  std::vector<MemoryField> fields;
  for (const SharedVariable& variable : variables) {
    if (variable.first) {
      add_fields({variable.name, variable.type, *variable.first}, fields);
    }
  }
  return fields;
}

}  // namespace shadestep::workgroup
