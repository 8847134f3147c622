#include "compiler/instrument/leaves.h"

#include <fmt/core.h>

namespace shadestep {
namespace {

void add_leaves(Type type, const std::string& path, uint32_t most, std::vector<Leaf>& leaves) {
  if (type.is_scalar()) {
    leaves.push_back({path, type});
    return;
  }
  for (uint32_t i = 0; i < type.count() && leaves.size() < most; ++i) {
    const std::string step = type.is(TypeKind::structure)
                                 ? fmt::format(".{}", type.members()[i].name)
                                 : fmt::format("[{}]", i);
    add_leaves(type.part(i), path + step, most, leaves);
  }
}

}  // namespace

uint32_t leaf_count(Type type) {
  constexpr uint64_t ceiling = 1U << 30U;
  // Even a type too large to count member by member has this many at the most.
  if (type.size() > ceiling) {
    return ceiling;
  }
  if (type.is_scalar() || type.is(TypeKind::atomic)) {
    return 1;
  }
  uint32_t count = 0;
  for (const Member& member : type.members()) {
    count += leaf_count(member.type);
  }
  return type.element() ? type.count() * leaf_count(type.element()) : count;
}

uint32_t leaves_before(Type type, uint32_t index) {
  if (!type.is(TypeKind::structure)) {
    return index * leaf_count(type.element());
  }
  uint32_t offset = 0;
  for (const Member& member : type.members().first(index)) {
    offset += leaf_count(member.type);
  }
  return offset;
}

std::vector<Leaf> leaves_of(Type type, uint32_t most) {
  std::vector<Leaf> leaves;
  add_leaves(type, "", most, leaves);
  return leaves;
}

std::string word_of(const Leaf& leaf) {
  return leaf.type.is_float() ? fmt::format("bitcast<u32>(f32({}))", leaf.path)
                              : fmt::format("u32({})", leaf.path);
}

}  // namespace shadestep
