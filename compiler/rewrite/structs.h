// What passes that make or reshape structs share.

#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "compiler/rewrite/rewriter.h"
#include "compiler/tree/held_types.h"

namespace shadestep {

// Names for the members of one struct.
class MemberNames {
 public:
  MemberNames() = default;
  explicit MemberNames(Type structure);

  // `hint`, or else the first of `hint_1`, `hint_2`, ... that is free.
  std::string fresh(std::string_view hint);

 private:
  std::unordered_set<std::string> taken_;
  std::unordered_map<std::string, uint32_t> last_suffix_;
};

Node make_member(Rewriter& r, std::string_view name, Type type, Node attributes = {});

// A variable, with its attributes, that holds another type.
Node retype_variable(Rewriter& r, Variable variable, Node type_name);

// A member's @size and @align say where it lies in memory. Its other attributes say what it is to
// an entry point. Each of these gives an empty Node if there are none.
Node layout_attributes(Rewriter& r, Variable member);
Node interface_attributes(Rewriter& r, Variable member);

// Scalars that fill the bytes from `begin` to `end`: `unit`, and an f16 where a u32 does not fit.
std::vector<Type> scalars_between(uint64_t begin, uint64_t end, TypeKind unit = TypeKind::u32);

}  // namespace shadestep
