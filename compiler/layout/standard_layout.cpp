#include "compiler/layout/standard_layout.h"

#include <fmt/core.h>

#include <unordered_set>

#include "compiler/layout/layout.h"

namespace shadestep {
namespace {

bool is_rounded_up(Type type) {
  return type.is(TypeKind::array) || type.is(TypeKind::matrix) || type.is(TypeKind::structure);
}

bool keeps_to_rows(Type type, std::unordered_set<Type>& seen) {
  if (!is_rounded_up(type) || !seen.insert(type).second) {
    return true;
  }
  if (!type.is(TypeKind::structure)) {
    return type.stride() % row_bytes == 0 && keeps_to_rows(type.element(), seen);
  }
  uint64_t first_free = 0;
  for (const Member& member : type.members()) {
    const uint64_t unit = is_rounded_up(member.type) ? row_bytes : 1;
    if (member.offset < first_free || member.offset % unit != 0 ||
        !keeps_to_rows(member.type, seen)) {
      return false;
    }
    first_free = round_up(member.offset + member.type.size(), unit);
  }
  return true;
}

}  // namespace

std::optional<Diagnostic> note_on_standard_layout(const Program& program) {
  std::unordered_set<Type> seen;
  for (const Node global : program.globals()) {
    if (global.is(Kind::var) && Variable{global}.space() == AddressSpace::uniform &&
        !keeps_to_rows(Variable{global}.store_type(), seen)) {
      return Diagnostic{
          Severity::note, global.span(),
          fmt::format("for the layout of '{}', the host must enable uniformBufferStandardLayout",
                      program.name(global))};
    }
  }
  return std::nullopt;
}

}  // namespace shadestep
