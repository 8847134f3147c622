// Takes a buffer's type apart, and collects the names around each part.

#include "renderer/inputs/columns.h"

#include <fmt/format.h>

#include "renderer/inputs/bevy.h"
#include "renderer/inputs/naming.h"

namespace shadestep::guessing {
namespace {

// Structs inside structs can have more members than there are bytes of source. Past this many
// columns, the rest of a buffer stays zero.
constexpr size_t most_columns = 1U << 14U;

void take_apart(Column at, const Program& program, std::vector<Column>& columns) {
  const Type type = at.type;
  if (columns.size() == most_columns) {
    return;
  }
  if (type.is(TypeKind::structure)) {
    for (const Member& member : type.members()) {
      Column inner = at;
      inner.key = fmt::format("{}.{}", at.key, member.name);
      inner.type = member.type;
      inner.offset += member.offset;
      inner.member = member.name;
      inner.owner = type;
      inner.naming.own = words_of(member.name);
      inner.naming.around =
          at.naming.around + at.naming.own + words_of(program.name(type.symbol()));
      // `time.value` and `joints.matrices` are named by what they are in.
      if (inner.naming.own.size() == 1 &&
          inner.naming.matches("value*|data|el|inner|items|elements|matrices")) {
        inner.naming.own = at.naming.own + inner.naming.own;
      }
      take_apart(std::move(inner), program, columns);
    }
  } else if (type.is(TypeKind::array) || type.is(TypeKind::buffer)) {
    const bool words = type.is(TypeKind::buffer);
    at.key += "[]";
    at.type = words ? Store::basic(TypeKind::u32) : type.element();
    at.repeats.push_back(words ? Repeat{0, 4} : Repeat{type.count(), type.stride()});
    take_apart(std::move(at), program, columns);
  } else {
    at.atomic = type.is(TypeKind::atomic);
    at.type = at.atomic ? type.element() : type;
    columns.push_back(std::move(at));
  }
}

}  // namespace

std::vector<Column> columns_of(const ResourceInput& buffer, const Program& program,
                               const Scene& scene, const Words& shader) {
  std::vector<Column> columns;
  take_apart({.key = buffer.name,
              .type = buffer.type,
              .member = program.name(buffer.declaration),
              .naming = {words_of(buffer.name), {}, &shader}},
             program, columns);
  for (Column& column : columns) {
    const bool is_bevys = guess_as_bevy(column);
    if (const auto chosen = scene.meanings.find(column.key); chosen != scene.meanings.end()) {
      column.meaning = chosen->second;
      column.named = true;
      column.guess.clear();
    } else if (is_bevys) {
      column.named = true;
    } else if (const auto meaning =
                   member_meaning(column.naming, column.type, !column.repeats.empty())) {
      column.meaning = *meaning;
      column.named = true;
      column.guess = named_like(*meaning);
    }
  }
  return columns;
}

std::optional<Tail> tail_of(Type type) {
  if (type.is(TypeKind::structure)) {
    const Member& last = type.members().back();
    std::optional<Tail> tail = tail_of(last.type);
    if (tail) {
      tail->offset += last.offset;
      tail->path = fmt::format(".{}{}", last.name, tail->path);
    }
    return tail;
  }
  if (type.is(TypeKind::buffer) && type.extent() != Extent::fixed) {
    return Tail{type, 0, 4};
  }
  return type.is_runtime_array() ? std::optional(Tail{type, 0, type.stride()}) : std::nullopt;
}

uint64_t least_size(Type type) {
  const std::optional<Tail> tail = tail_of(type);
  return tail ? tail->offset + tail->stride : type.size();
}

std::string named_like(Meaning meaning) {
  return fmt::format("Named like {}.", description(meaning));
}

Widget widget_for(Meaning meaning, Type type) {
  const bool has_three = type.is(TypeKind::vector) && type.count() >= 3;
  if (type.is(TypeKind::boolean)) {
    return Widget::toggle;
  }
  if (is_live(meaning)) {
    return Widget::live;
  }
  if (is_from_mesh(meaning)) {
    return Widget::mesh;
  }
  if (is_from_camera(meaning) && meaning != Meaning::identity && meaning != Meaning::model) {
    return Widget::camera;
  }
  if (has_three && (meaning == Meaning::color || meaning == Meaning::dim_color)) {
    return Widget::color;
  }
  if (has_three && (meaning == Meaning::light_direction || meaning == Meaning::light_travel)) {
    return Widget::direction;
  }
  return type.is(TypeKind::matrix) ? Widget::matrix : Widget::number;
}

}  // namespace shadestep::guessing
