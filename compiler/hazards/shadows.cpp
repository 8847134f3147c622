#include "compiler/hazards/shadows.h"

#include "compiler/instrument/probe.h"

namespace shadestep::hazards {
namespace {

bool has_own_operators(Type type) { return type.is_scalar() || type.is(TypeKind::vector); }

}  // namespace

Type ShadowBuilder::type_of(Type value, AddressSpace space) {
  if (has_own_operators(value)) {
    return words_like(value);
  }
  const bool is_large = leaf_count(value) > most_shadowed_scalars;
  if (value.is(TypeKind::structure)) {
    return struct_of(value, is_large ? space : AddressSpace::function);
  }
  return is_large && space != AddressSpace::workgroup
             ? Store::basic(TypeKind::u32)
             : r_.store().array(type_of(value.element(), space), value.count());
}

Type ShadowBuilder::struct_of(Type value, AddressSpace space) {
  Type& shadow =
      structs_[{value.id(), space == AddressSpace::workgroup ? space : AddressSpace::function}];
  if (!shadow) {
    std::vector<Node> members;
    for (const Member& member : value.members()) {
      members.push_back(r_.variable(Kind::struct_member, r_.store().symbol(member.name),
                                    {.type_name = r_.type_name(type_of(member.type, space))}));
    }
    shadow = r_.declare(r_.structure(r_.fresh("ProbeShadow"), members)).type();
  }
  return shadow;
}

Node ShadowBuilder::filled(Node shadow, Type value) {
  const Type type = type_of(value);
  if (!shadow) {
    return r_.construct(type);
  }
  return shadow.type() == type ? shadow : spread(formulas_.named(shadow), type);
}

Node ShadowBuilder::spread(Node marks, Type shadow) {
  if (has_own_operators(shadow)) {
    return formulas_.widened(marks, shadow);
  }
  std::vector<Node> parts(shadow.count());
  for (uint32_t i = 0; i < parts.size(); ++i) {
    parts[i] = spread(marks, shadow.part(i));
  }
  return r_.construct(shadow, parts);
}

Node ShadowBuilder::gathered(Node shadow) {
  if (!shadow || shadow.type().is_scalar()) {
    return shadow;
  }
  const Node whole = formulas_.named(shadow);
  Node marks;
  for (uint32_t i = 0; i < whole.type().count(); ++i) {
    marks = joined(marks, gathered(r_.part(whole, i)));
  }
  return formulas_.named(marks);
}

Node ShadowBuilder::joined(Node shadow, Node more) {
  if (!shadow || !more) {
    return shadow ? shadow : more;
  }
  if (has_own_operators(shadow.type())) {
    const Type shape = more.type().is_scalar() ? shadow.type() : more.type();
    return r_.binary(Builtin::bit_or, formulas_.widened(shadow, shape),
                     formulas_.widened(more, shape));
  }
  const Node whole = formulas_.named(shadow);
  const Node marks = formulas_.named(more);
  std::vector<Node> parts(whole.type().count());
  for (uint32_t i = 0; i < parts.size(); ++i) {
    parts[i] = joined(r_.part(whole, i), marks);
  }
  return r_.construct(whole.type(), parts);
}

}  // namespace shadestep::hazards
