#include "compiler/target/large_values.h"

#include <algorithm>

namespace shadestep {
namespace {

constexpr uint64_t most_unrolled_parts = 32;

// Counts no further than it takes to know that there are too many to unroll.
uint64_t count_parts(Type type) {
  uint64_t count = 0;
  if (type.is(TypeKind::array)) {
    count = type.count() * count_parts(type.element());
  }
  for (const Member& member : type.members()) {
    count += count > most_unrolled_parts ? 0 : count_parts(member.type);
  }
  return std::clamp<uint64_t>(count, 1, most_unrolled_parts + 1);
}

}  // namespace

bool needs_loop(Type type) {
  return type.is(TypeKind::array) && count_parts(type) > most_unrolled_parts;
}

bool holds_looped_array(Type type) {
  return needs_loop(type) || std::ranges::any_of(type.members(), holds_looped_array, &Member::type);
}

}  // namespace shadestep
