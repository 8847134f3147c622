#include "renderer/inputs/table_layout.h"

#include "compiler/tree/store.h"
#include "renderer/data/reading.h"
#include "renderer/inputs/columns.h"
#include "renderer/inputs/typed_bytes.h"

namespace shadestep {
namespace {

constexpr size_t most_lanes = 1U << 20U;

void add_lanes(TableLayout& layout, TableLane at, bool in_array) {
  const Type type = at.type.is(TypeKind::atomic) ? at.type.element() : at.type;
  std::vector<TablePart>& parts = layout.parts;
  if (type.is(TypeKind::structure)) {
    for (const Member& member : type.members()) {
      const std::string step = fmt::format(".{}", member.name);
      add_lanes(layout, {at.path + step, at.key + step, member.type, 0, at.offset + member.offset},
                in_array);
    }
  } else if (type.is(TypeKind::array) && in_array) {
    for (uint64_t i = 0; i < type.count(); ++i) {
      add_lanes(layout,
                {fmt::format("{}[{}]", at.path, i), at.key + "[]", type.element(), 0,
                 at.offset + i * type.stride()},
                true);
    }
  } else if (const bool is_raw = type.is(TypeKind::buffer); is_raw || type.is(TypeKind::array)) {
    const uint64_t stride = is_raw ? 4 : type.stride();
    parts.push_back({at.path,
                     guessing::tail_of(type) ? std::nullopt : std::optional(type.size() / stride),
                     stride});
    add_lanes(layout,
              {at.path, at.key + "[]", is_raw ? Store::basic(TypeKind::u32) : type.element(), 0,
               at.offset},
              true);
  } else {
    if (!in_array && (parts.empty() || parts.back().stride != 0)) {
      parts.push_back({.rows = 1});
    }
    if (parts.back().lanes.size() >= most_lanes) {
      reading::refuse("an element of '{}' has more than the limit of {} numbers; use raw bytes",
                      layout.variable, most_lanes);
    }
    for (uint32_t i = 0; i < scalar_count(type); ++i) {
      parts.back().lanes.push_back({at.path, at.key, type, i, at.offset + scalar_offset(type, i)});
    }
  }
}

}  // namespace

std::string TableLayout::name_of(const TableLane& lane) const {
  const std::string member =
      lane.path.starts_with('.') ? lane.path.substr(1) : variable + lane.path;
  if (lane.type.is(TypeKind::matrix)) {
    return fmt::format("{}[{}][{}]", member, lane.component / lane.type.rows(),
                       lane.component % lane.type.rows());
  }
  return lane.type.is(TypeKind::vector)
             ? (lane.path.empty() ? "" : member + '.') + "xyzw"[lane.component]
             : member;
}

TableLayout table_layout(const std::string& variable, Type type, Repeated repeated) {
  TableLayout layout{variable, type};
  add_lanes(layout, {.key = variable, .type = type}, false);
  if (repeated != Repeated::no) {
    layout.parts[0].rows.reset();
    layout.parts[0].stride = type.size();
  }
  return layout;
}

}  // namespace shadestep
