// The variables of an address space, and the types that they hold.

#pragma once

#include <unordered_set>
#include <vector>

#include "compiler/tree/program.h"
#include "compiler/tree/views.h"

namespace shadestep {

// The module's variables in this address space.
std::vector<Variable> variables_in(const Program& program, AddressSpace space);

// Adds `type` and every struct, array and matrix inside it.
void collect_types(Type type, std::unordered_set<Type>& found);
// The same for everything that variables in these address spaces hold.
std::unordered_set<Type> types_in(const Program& program,
                                  std::initializer_list<AddressSpace> spaces);

}  // namespace shadestep
