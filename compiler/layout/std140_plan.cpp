#include "compiler/layout/std140_plan.h"

#include <algorithm>

#include "compiler/layout/layout.h"

namespace shadestep {
namespace {

// Past these, an array of rows is easier to read than a member for each part.
constexpr uint32_t most_spread_elements = 16;
constexpr uint32_t most_spread_members = 256;
constexpr uint32_t most_unrolled_members = 2048;

bool is_placed_alike(Type type) {
  return type.is(TypeKind::matrix) ? type.stride() == row_bytes
                                   : type.is_scalar() || type.is(TypeKind::vector);
}

// Whether its last column or element leaves the end of a row free.
bool ends_short(Type type) {
  if (!type.is(TypeKind::array) && !type.is(TypeKind::matrix)) {
    return false;
  }
  const Type last = type.element();
  return last.is(TypeKind::vector) ? last.size() < type.stride() : ends_short(last);
}

// Whether member `index` ends short, and what follows it, a member or a gap, could fill that room.
bool loses_tail(Type structure, uint32_t index) {
  if (!structure.is(TypeKind::structure) || index + 1 == structure.count()) {
    return false;
  }
  const Member& member = structure.members()[index];
  const Member& next = structure.members()[index + 1];
  const uint64_t gap = next.offset - member.offset - member.type.size();
  return ends_short(member.type) && (gap == 0 ? next.type.size() <= 4 : gap < row_bytes);
}

}  // namespace

uint64_t offset_of_part(Type type, uint32_t index) {
  return type.is(TypeKind::structure) ? type.members()[index].offset : index * type.stride();
}

const Std140Plan& Std140Planner::plan(Type type) {
  if (!alone_.contains(type)) {
    const Std140Plan* found = plan_alone(type);
    alone_.emplace(type, found != nullptr ? found : keep({Form::rows, type}));
  }
  return *alone_.at(type);
}

const Std140Plan* Std140Planner::plan_alone(Type type) {
  if (is_placed_alike(type)) {
    return keep({Form::same, type});
  }
  if (type.is(TypeKind::array)) {
    if (type.stride() % row_bytes != 0) {
      return nullptr;
    }
    const Std140Plan& element = plan(type.element());
    return keep({element.form == Form::same ? Form::same : Form::array, type, {&element}});
  }
  const Std140Plan* copy = plan_parts(Form::structure, type, 0, round_up(type.size(), row_bytes));
  const bool stays = copy != nullptr && type.is(TypeKind::structure) &&
                     (type.size() % row_bytes == 0 || !shared_.contains(type)) &&
                     std::ranges::all_of(copy->parts, [](const Std140Plan* part) {
                       return part->form == Form::same;
                     });
  return stays ? keep({Form::same, type}) : copy;
}

// `end` is where the next value begins.
const Std140Plan* Std140Planner::plan_at(Type type, uint64_t offset, uint64_t end) {
  const bool has_own_rows =
      offset % row_bytes == 0 && offset + round_up(type.size(), row_bytes) <= end;
  if (is_placed_alike(type) || (has_own_rows && !type.is(TypeKind::matrix))) {
    return &plan(type);
  }
  if (type.is(TypeKind::array) && type.count() > most_spread_elements) {
    return nullptr;
  }
  return plan_parts(Form::spread, type, offset, end);
}

const Std140Plan* Std140Planner::plan_parts(Form form, Type type, uint64_t offset, uint64_t end) {
  Std140Plan whole{form, type};
  uint32_t members = 0;
  for (uint32_t i = 0; i < type.count(); ++i) {
    const uint64_t next = i + 1 < type.count() ? offset + offset_of_part(type, i + 1) : end;
    const Std140Plan* part = plan_at(type.part(i), offset + offset_of_part(type, i), next);
    if (packs_tails_ && part != nullptr && part->form == Form::same && loses_tail(type, i)) {
      part = part->type.is(TypeKind::matrix)
                 ? plan_parts(Form::spread, part->type, offset + offset_of_part(type, i), next)
                 : keep({Form::rows, part->type});
    }
    members += part != nullptr ? part->width : 0;
    if (part == nullptr ||
        members > (form == Form::spread ? most_spread_members : most_unrolled_members)) {
      return nullptr;
    }
    whole.parts.push_back(part);
  }
  whole.width = form == Form::spread ? members : 1;
  return keep(std::move(whole));
}

const Std140Plan* Std140Planner::keep(Std140Plan plan) {
  return &plans_.emplace_back(std::move(plan));
}

}  // namespace shadestep
