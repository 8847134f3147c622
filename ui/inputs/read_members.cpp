#include "ui/inputs/read_members.h"

#include <algorithm>

#include "compiler/tree/views.h"
#include "compiler/tree/walk.h"
#include "ui/inputs/member_paths.h"

namespace shadestep::ui {

ReadMembers::ReadMembers(const Plan& plan) {
  for (const PlannedStage& stage : plan.stages) {
    const Function entry = stage.interface.entry;
    add_whole(entry.type());
    for (const Node global : reachable_globals(stage.shader.program, entry)) {
      for_each<MemberAccess>(global, [&](MemberAccess access) {
        read_.emplace(access.base().type().value_type().name(), access.member().name);
      });
      for_each<Assign>(global, [&](Assign assign) {
        if (assign.target().type().space() == AddressSpace::storage) {
          add_whole(assign.target().type().value_type());
        }
      });
    }
  }
}

// A value that leaves the shader takes all its members along.
void ReadMembers::add_whole(Type type) {
  if (type.is(TypeKind::array)) {
    add_whole(type.element());
  } else if (type.is(TypeKind::structure) && whole_.insert(type.name()).second) {
    for (const Member& member : type.members()) {
      add_whole(member.type);
    }
  }
}

bool ReadMembers::reaches(Type type, std::string_view path) const {
  while (!path.empty() && (type.is(TypeKind::array) || type.is(TypeKind::structure))) {
    const std::string_view part = take_part(path);
    const bool is_struct = type.is(TypeKind::structure);
    if (is_struct && !whole_.contains(type.name()) &&
        !read_.contains({type.name(), std::string(part.substr(1))})) {
      return false;
    }
    type = type.part(is_struct ? type.find_member(part.substr(1)).value_or(0) : 0);
  }
  return true;
}

}  // namespace shadestep::ui
