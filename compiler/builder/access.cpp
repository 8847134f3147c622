// Builds what reaches into memory or into a value: loads, pointers, indices, members and swizzles.

#include <fmt/core.h>

#include <array>

#include "compiler/builder/builder.h"
#include "compiler/source/suggestion.h"
#include "compiler/source/violation.h"

namespace shadestep {
namespace {

// Whether a reference goes through a swizzle of several components, which is no place in memory.
bool passes_swizzle_view(Node reference) {
  for (Node node = reference; node.contains(Trait::swizzle_view) && node.is(Accessor::kinds);
       node = node.child(0)) {
    if (node.is(Kind::swizzle) && Swizzle{node}.components().count > 1) {
      return true;
    }
  }
  return false;
}

}  // namespace

Node Builder::load(Node expression) {
  if (!expression.type().is(TypeKind::reference)) {
    return expression;
  }
  if (passes_swizzle_view(expression)) {
    std::vector<Node> children = expression.copy_children();
    children[0] = load(children[0]);
    const Span outer = std::exchange(stamp_.span, expression.span());
    const Node result = derive(expression, children, Symbol::none);
    stamp_.span = outer;
    return result;
  }
  const Type type = expression.type().element();
  if (type.is(TypeKind::atomic)) {
    throw CompileError(
        Violation::atomic_read, expression.span(),
        fmt::format("a value of type '{}' cannot be read as a whole; use atomicLoad", type.name()));
  }
  if (!type.has(TypeTrait::constructible) && !type.is_handle()) {
    fail(fmt::format("a value of type '{}' cannot be read as a whole", type.name()), expression);
  }
  return add({.kind = Kind::load, .span = expression.span(), .type = type}, {expression});
}

Node Builder::address_of(Node reference) {
  const Type type = reference.type();
  if (!type.is(TypeKind::reference)) {
    fail(fmt::format("cannot take the address of a value of type '{}': only a var has one",
                     type.name()),
         reference);
  }
  if (type.space() == AddressSpace::handle) {
    fail("cannot take the address of a texture or sampler", reference);
  }
  if (reference.is(Accessor::kinds) && reference.child(0).type().element().is(TypeKind::vector)) {
    fail("cannot take the address of a vector's component", reference);
  }
  return add({.kind = Kind::address_of,
              .type = store_->pointer(type.space(), type.element(), type.access())},
             {reference});
}

Node Builder::deref(Node pointer, bool implicit) {
  const Type type = pointer.type();
  if (!type.is(TypeKind::pointer)) {
    fail(fmt::format("cannot dereference '{}', which is not a pointer", type.value_type().name()),
         pointer);
  }
  return add({.kind = Kind::deref,
              .flags = implicit,
              .span = implicit ? pointer.span() : Span{},
              .type = store_->reference(type.space(), type.element(), type.access())},
             {pointer});
}

Node Builder::accessible(Node base) {
  if (base.type().is(TypeKind::pointer)) {
    return deref(base, true);
  }
  return base.type().is(TypeKind::reference) ? base : operand(base);
}

Type Builder::part_type(Node base, Type part) {
  const Type whole = base.type();
  return whole.is(TypeKind::reference) ? store_->reference(whole.space(), part, whole.access())
                                       : part;
}

Node Builder::index(Node base, Node index) {
  base = accessible(base);
  if (const Type given = base.type().value_type();
      given.kind() < TypeKind::vector || given.kind() > TypeKind::array) {
    fail(fmt::format("cannot index '{}', which is not an array, vector or matrix", given.name()),
         base);
  }
  index = operand(index);
  if (!index.type().is_integer()) {
    fail(fmt::format("an index must be 'i32' or 'u32', but this is '{}'", index.type().name()),
         index);
  }
  index = concretize(index);
  if (index.phase() != Phase::constant && base.type().has(TypeTrait::has_abstract)) {
    base = concretize(base);
  }
  const Type whole = base.type().value_type();
  return add_evaluated(
      {.kind = Kind::index, .phase = Phase::constant, .type = part_type(base, whole.element())},
      {base, index}, [&](bool constant) {
        const int64_t at = index.value() ? index.value().as_int() : 0;
        if (at < 0 || (whole.extent() == Extent::fixed && at >= whole.count())) {
          fail(fmt::format("index {} is out of bounds for '{}'", at, whole.name()), index);
        }
        return constant ? base.value()[static_cast<uint32_t>(at)] : Value{};
      });
}

Node Builder::member(Node base, uint32_t index) {
  base = accessible(base);
  const Type type = part_type(base, base.type().value_type().part(index));
  return add_evaluated(
      {.kind = Kind::member, .phase = Phase::constant, .data = index, .type = type}, {base},
      [&](bool constant) { return constant ? base.value()[index] : Value{}; });
}

Node Builder::swizzle(Node base, Components components) {
  base = accessible(base);
  const Type whole = base.type().value_type();
  for (uint8_t i = 0; i < components.count; ++i) {
    if (components.at[i] >= whole.count()) {
      fail(fmt::format("'{}' has no component '{}'", whole.name(), components.letters()[i]));
    }
  }
  const Type picked = Store::vector(whole.element(), components.count);
  const bool is_view = components.count > 1 && base.type().is(TypeKind::reference);
  const NodeRecord record{.kind = Kind::swizzle,
                          .phase = Phase::constant,
                          .data = components.packed(),
                          .contents = is_view ? Contents(Trait::swizzle_view) : Contents{},
                          .type = part_type(base, picked)};
  return add_evaluated(record, {base}, [&](bool constant) {
    std::array<Value, 4> parts;
    for (uint8_t i = 0; constant && i < components.count; ++i) {
      parts[i] = base.value()[components.at[i]];
    }
    return constant && components.count > 1
               ? store_->composite(picked, {parts.data(), components.count})
               : parts[0];
  });
}

Node Builder::dot(Node base, std::string_view name) {
  base = accessible(base);
  const Type whole = base.type().value_type();
  if (whole.is(TypeKind::vector)) {
    const std::optional<Components> components = Components::parse(name);
    if (!components) {
      fail(fmt::format("'{}' is not a swizzle of '{}': use one to four letters of xyzw, or of rgba",
                       name, whole.name()));
    }
    return swizzle(base, *components);
  }
  if (const std::optional<uint32_t> found = whole.find_member(name)) {
    return member(base, *found);
  }
  std::vector<std::string_view> names;
  for (const Member& each : whole.members()) {
    names.push_back(each.name);
  }
  throw CompileError(stamp_.span, fmt::format("'{}' has no member '{}'", whole.name(), name),
                     did_you_mean(name, names));
}

Node Builder::part(Node base, uint32_t index) {
  base = accessible(base);
  switch (base.type().value_type().kind()) {
    case TypeKind::structure:
      return member(base, index);
    case TypeKind::vector:
      return swizzle(base, {{static_cast<uint8_t>(index)}, 1});
    default:
      return this->index(base,
                         constant(store_->integer(Store::basic(TypeKind::abstract_int), index)));
  }
}

}  // namespace shadestep
