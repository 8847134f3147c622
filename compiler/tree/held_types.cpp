#include "compiler/tree/held_types.h"

namespace shadestep {

std::vector<Variable> variables_in(const Program& program, AddressSpace space) {
  std::vector<Variable> found;
  for (const Node global : program.globals()) {
    if (global.is(Kind::var) && global.type().space() == space) {
      found.push_back(Variable{global});
    }
  }
  return found;
}

void collect_types(Type type, std::unordered_set<Type>& found) {
  const bool has_parts =
      type.is(TypeKind::structure) || type.is(TypeKind::array) || type.is(TypeKind::matrix);
  if (!has_parts || !found.insert(type).second) {
    return;
  }
  if (type.is(TypeKind::array)) {
    collect_types(type.element(), found);
  }
  for (const Member& member : type.members()) {
    collect_types(member.type, found);
  }
}

std::unordered_set<Type> types_in(const Program& program,
                                  std::initializer_list<AddressSpace> spaces) {
  std::unordered_set<Type> found;
  for (const AddressSpace space : spaces) {
    for (const Variable variable : variables_in(program, space)) {
      collect_types(variable.store_type(), found);
    }
  }
  return found;
}

}  // namespace shadestep
