// Reading and writing memory. A WGSL reference becomes an Address: a variable and the way into it,
// which turns into a SPIR-V pointer only where it is used.

#pragma once

#include <optional>
#include <vector>

#include "compiler/spirv/code.h"

namespace shadestep::spirv {

// The bytes of a `buffer` variable that a view covers. The variable itself is an array of words.
struct ViewedBytes {
  Id offset = 0;
  Id size = 0;              // What is left from there. Only a view of a runtime array has it.
  uint32_t word_count = 0;  // Of the variable, or 0 if its binding decides.
};

struct Address {
  Id variable = 0;
  spv::StorageClass storage = spv::StorageClassFunction;
  Packing packing = {};
  Type type;  // What it holds.
  std::vector<Id> path = {};
  // Several components of the vector that `path` leads to, as the target of an assignment.
  std::optional<Components> swizzle = {};
  std::optional<ViewedBytes> view = {};
};

// Member, element, column or component `index`.
Address part_of(Code& code, Address whole, uint32_t index);
Address element_of(Code& code, Address whole, const Operand& index);
Address swizzle_of(Code& code, Address vector, const Components& components);

// A new function variable that holds the value.
Address spill(Code& code, const Operand& value);

Id pointer_to(Code& code, const Address& place);
Operand load(Code& code, const Address& place);
void store(Code& code, const Address& place, const Operand& value);
void copy(Code& code, const Address& to, const Address& from);

}  // namespace shadestep::spirv
