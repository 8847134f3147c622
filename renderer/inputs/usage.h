// What a stage's code does with its inputs, which often says more than their names do.

#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "compiler/reflect/interface.h"

namespace shadestep::guessing {

// Where the values that depend on `vertex_index`, or on `instance_index`, end up.
struct IndexUse {
  struct Lookup {
    Node variable;  // A buffer's declaration.
    Type array;
  };

  bool declared = false;
  // The length of the shader's own array or switch that it picks in.
  std::optional<uint32_t> table;
  std::vector<Lookup> lookups;  // The arrays in buffers that it picks in.
  std::set<int64_t> divisors;   // The constants that it is divided by, with / or %.
  std::set<int64_t> masks;      // The constants that it is combined with by &.
  bool shifts_left = false;
  bool shifts_right = false;
  bool wraps_into_rows = false;  // It is taken modulo something that is not constant.

  bool makes_corners() const { return masks.contains(1) || divisors.contains(2); }
};

struct Usage {
  std::set<std::string_view> names;         // Of the module's variables, and members, that it uses.
  std::unordered_set<Node> read_variables;  // Those whose contents it may read.
  std::unordered_set<Node> texel_addressed;  // Textures that it gives to textureLoad.
  // The members and variables that it reads only to negate them.
  std::set<std::string_view> only_negated;
  // Those by which it divides something that comes from a vertex attribute.
  std::set<std::string_view> attribute_divisors;
  // Along how many axes it tells workgroups apart. None if that is not clear.
  std::optional<uint32_t> axes = 0;
  IndexUse vertex_index;
  IndexUse instance_index;
};

Usage find_usage(const Program& program, const Interface& interface);

}  // namespace shadestep::guessing
