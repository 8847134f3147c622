#include "compiler/layout/catalogue.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "compiler/tree/held_types.h"

namespace shadestep {
namespace {

bool has_io_attribute(Node member) {
  return Variable{member}.attribute(AttributeKind::location) ||
         Variable{member}.attribute(AttributeKind::builtin);
}

}  // namespace

std::string LayoutSubject::title() const {
  return variable ? fmt::format("var<{}> {}: {}", spelling(space), name, type.name())
                  : "struct " + name;
}

std::vector<LayoutSubject> layout_subjects(const Program& program) {
  std::vector<LayoutSubject> subjects;
  for (const Node global : program.globals()) {
    if (global.is(Kind::var) && is_host_visible(global.type().space())) {
      subjects.push_back({std::string(program.name(global)), global.type().element(),
                          Variable{global}, global.type().space()});
    }
  }
  std::unordered_map<Type, AddressSpace> spaces;
  for (const auto space : {AddressSpace::uniform, AddressSpace::immediate, AddressSpace::storage}) {
    for (const Type type : types_in(program, {space})) {
      spaces.emplace(type, space);
    }
  }
  for (const Node global : program.globals()) {
    if (global.is(Kind::structure)) {
      const auto held = spaces.find(global.type());
      const bool is_held = held != spaces.end();
      subjects.push_back({std::string(program.name(global)), global.type(), Variable{},
                          is_held ? held->second : AddressSpace::function,
                          !is_held && std::ranges::any_of(global.children(), has_io_attribute)});
    }
  }
  return subjects;
}

std::vector<Type> shared_structs(std::span<const LayoutSubject> subjects) {
  std::vector<Type> structs;
  std::unordered_set<Type> seen;
  for (const LayoutSubject& subject : subjects) {
    const Type type = subject.type.scalar();
    if (type.is(TypeKind::structure) && type.has(TypeTrait::host_shareable) &&
        !subject.is_stage_io && seen.insert(type).second) {
      structs.push_back(type);
    }
  }
  return structs;
}

}  // namespace shadestep
