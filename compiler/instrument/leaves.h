// The scalars of a type, in the order in which a report holds them.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/tree/type.h"

namespace shadestep {

// How many scalars it holds. It saturates.
uint32_t leaf_count(Type type);
// Where part `index` starts among a type's scalars.
uint32_t leaves_before(Type type, uint32_t index);

struct Leaf {
  std::string path;  // `.lights[1][2]`
  Type type;
};
// The first `most` scalars of a type, in order.
std::vector<Leaf> leaves_of(Type type, uint32_t most);
// WGSL for its bits as a u32. An f16 is widened first.
std::string word_of(const Leaf& leaf);

}  // namespace shadestep
