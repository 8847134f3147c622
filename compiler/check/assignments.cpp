// Assignments of every kind. The builder checks targets and types; swizzles have rules of their
// own.

#include "compiler/check/rules.h"

namespace shadestep::checker {
namespace {

// `v.xyz.zx = ...` writes v.z and v.x, and no component may be written twice.
void check_swizzle_target(Node target) {
  const Swizzle outermost = target.as<Swizzle>();
  if (!outermost) {
    return;
  }
  const Components written = outermost.components();
  std::array<bool, 4> seen{};
  for (uint8_t i = 0; i < written.count; ++i) {
    uint8_t component = written.at[i];
    for (Node base = outermost.base(); base.is(Kind::swizzle); base = base.child(0)) {
      component = Swizzle{base}.components().at[component];
    }
    if (std::exchange(seen[component], true)) {
      fail(target.span(), "this swizzle would write the component '{}' twice", "xyzw"[component]);
    }
  }
}

// An abstract number that fits no concrete type can be ignored, but cannot exist on a device.
Node check_phony(Builder& builder, Node value) {
  builder.evaluated(value);
  value = builder.concretize(value);
  return value.contains(Trait::failure) ? Node{} : builder.phony(value);
}

}  // namespace

Node check_assignment(CheckContext& context, const Syntax& statement) {
  const Node first = check_expression(context, statement[0]);
  if (statement.form == SyntaxForm::phony) {
    return check_phony(context.at(statement), first);
  }
  if (statement.form == SyntaxForm::increment) {
    if (first.is(Accessor::kinds) && first.child(0).is(Kind::swizzle)) {
      fail(first.span(), "part of a swizzle cannot take '++' or '--'; write '+= 1' or '-= 1'");
    }
    return context.at(statement).increment(statement.as<Builtin>(), first);
  }
  check_swizzle_target(first);
  const Node value = check_expression(context, statement[1]);
  Builder& builder = context.at(statement);
  return statement.form == SyntaxForm::assign
             ? builder.assign(first, value)
             : builder.compound_assign(statement.as<Builtin>(), first, value);
}

}  // namespace shadestep::checker
