#include "compiler/rewrite/parts.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/rewrite/structs.h"

namespace shadestep {
namespace {

constexpr uint64_t most_parts = 1U << 16U;
constexpr std::string_view held_whole =
    "The value is computed once, and its parts are then taken one by one.";

bool needs_loop(Type type) { return type.is(TypeKind::array) && type.count() > 4; }

uint64_t count_parts(Type type, std::unordered_map<Type, uint64_t>& known) {
  if (const auto found = known.find(type); found != known.end()) {
    return found->second;
  }
  uint64_t count = 0;
  for (const Member& member : type.members()) {
    count += count_parts(member.type, known);
  }
  if (type.is(TypeKind::array)) {
    count = count_parts(type.element(), known) * (needs_loop(type) ? 1 : type.count());
  }
  return known[type] = std::clamp<uint64_t>(count, 1, most_parts + 1);
}

// var i = 0u; loop { ...; continuing { i = i + 1u; break if i == count; } }
void emit_loop(Rewriter& r, uint32_t count, const std::function<void(Node)>& emit_body) {
  const Node counter = r.because("This counts the elements, from the first.",
                                 [&] { return r.hoist_var("i", r.u32(0)); });
  const Node body = r.emitted_block([&] { emit_body(r.load(counter)); });
  r.because("The array is too long to spell out, so a loop takes one element at a time.", [&] {
    const Node step = r.assign(counter, r.binary(Builtin::add, counter, r.u32(1)));
    const Node done = r.break_if(r.binary(Builtin::equal, counter, r.u32(count)));
    r.emit(r.loop(r.block(body.children()), r.block({step, done})));
  });
}

}  // namespace

AccessPath access_path(Node view) {
  AccessPath path;
  while (view.is(Accessor::kinds | Kind::deref | Kind::address_of)) {
    if (const Accessor access = view.as<Accessor>()) {
      path.steps.push_back(access);
    }
    view = view.child(0);
  }
  path.root = view;
  std::ranges::reverse(path.steps);
  return path;
}

std::optional<uint32_t> constant_part(Accessor access) {
  if (const auto member = access.as<MemberAccess>()) {
    return member.index();
  }
  if (const auto swizzle = access.as<Swizzle>()) {
    return swizzle.components().at[0];
  }
  const Value index = Index{access}.index().value();
  return index ? std::optional(static_cast<uint32_t>(index.as_int())) : std::nullopt;
}

std::vector<Node> members_of(Rewriter& r, Node value, std::string_view hint) {
  if (const auto construct = value.as<Construct>(); construct && !construct.arguments().empty()) {
    return {construct.arguments().begin(), construct.arguments().end()};
  }
  const Node operand = value.is(Kind::load) ? value.child(0) : value;
  const Node whole = r.because(
      held_whole, [&] { return operand.is(Kind::name) ? operand : r.hoist(hint, value); });
  std::vector<Node> members;
  for (uint32_t i = 0; i < value.type().count(); ++i) {
    members.push_back(r.load(r.member(whole, i)));
  }
  return members;
}

Node hold_for_parts(Rewriter& r, Node value) {
  std::unordered_set<Type> inside;
  collect_types(value.type(), inside);
  // To index a `let` by a loop's counter, a device would copy it to a variable in each iteration.
  if (std::ranges::any_of(inside, needs_loop)) {
    return r.because(held_whole, [&] { return r.hoist_var("value", value); });
  }
  return r.because(held_whole,
                   [&] { return value.is(Kind::name) ? value : r.hoist("value", value); });
}

void emit_for_each_part(Rewriter& r, Type type, const std::function<void(Node)>& emit_part) {
  if (needs_loop(type)) {
    emit_loop(r, type.count(), emit_part);
    return;
  }
  for (uint32_t i = 0; i < type.count(); ++i) {
    emit_part(r.u32(i));
  }
}

Node assemble(Rewriter& r, Type type, const std::function<Node(Node)>& part) {
  if (needs_loop(type)) {
    const Node array = r.because("The array is put together in this variable.",
                                 [&] { return r.hoist_var("elements", type); });
    emit_loop(r, type.count(), [&](Node i) { r.emit(r.assign(r.index(array, i), part(i))); });
    return r.load(array);
  }
  std::vector<Node> parts;
  emit_for_each_part(r, type, [&](Node index) { parts.push_back(part(index)); });
  return r.construct(type, parts);
}

Node part_at(Rewriter& r, Node base, Node index) {
  return index.value() ? r.part(base, static_cast<uint32_t>(index.value().as_int()))
                       : r.index(base, index);
}

Type part_at(Type type, Node index) {
  return type.part(index.value() ? static_cast<uint32_t>(index.value().as_int()) : 0);
}

void require_few_parts(Type type, Span span) {
  std::unordered_map<Type, uint64_t> known;
  if (count_parts(type, known) > most_parts) {
    throw Unsupported(span, fmt::format("'{}' has to be copied member by member, and has more "
                                        "than {} members at all depths together",
                                        type.name(), most_parts));
  }
}

}  // namespace shadestep
