// A value's shadow has its shape, with a u32 for each scalar: the marks of the suspects that the
// scalar rests on. An empty Node is a shadow that is known to have no mark.

#pragma once

#include <map>

#include "compiler/hazards/formulas.h"

namespace shadestep::hazards {

// An array of more scalars has one u32 for them all, unless it is in workgroup memory.
constexpr uint32_t most_shadowed_scalars = 64;

class ShadowBuilder {
 public:
  explicit ShadowBuilder(Rewriter& r) : r_(r), formulas_(r) {}

  Type type_of(Type value, AddressSpace space = AddressSpace::function);
  // The shadow of a value of this type, in place of one that is empty or a lone u32.
  Node filled(Node shadow, Type value);
  // All its marks, as one u32.
  Node gathered(Node shadow);
  // The marks of both. They have one shape, or one is a lone u32: the second, beside a struct or
  // an array.
  Node joined(Node shadow, Node more);

 private:
  Node spread(Node marks, Type shadow);
  Type struct_of(Type value, AddressSpace space);

  Rewriter& r_;
  Formulas formulas_;
  std::map<std::pair<uint32_t, AddressSpace>, Type> structs_;
};

}  // namespace shadestep::hazards
