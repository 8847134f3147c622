#include "renderer/inputs/dependence.h"

#include <algorithm>

#include "compiler/tree/walk.h"

namespace shadestep::guessing {

Node variable_of(const Program& program, Node expression) {
  while (expression.is(Accessor::kinds | Kind::load | Kind::deref | Kind::address_of)) {
    expression = expression.child(0);
  }
  return expression.is(Kind::name) ? program.declaration(expression.symbol()) : Node{};
}

std::string_view name_read(const Program& program, Node expression) {
  while (expression.is(Kind::index | Kind::swizzle | Kind::load)) {
    expression = expression.child(0);
  }
  return expression.is(Kind::member) ? expression.as<MemberAccess>().member().name
         : expression.is(Kind::name) ? program.name(expression.symbol())
                                     : std::string_view();
}

Dependence::Dependence(const Program& program, std::span<const Node> functions,
                       const Varying& input)
    : program_(program) {
  if (input.declaration.is(Kind::parameter)) {
    dependent_.insert(input.declaration);
  } else {
    member_ = input.name;
  }
  // Each round follows any number of steps forwards in the text, and one backwards.
  for (int round = 0; round < 3; ++round) {
    for (const Node function : functions) {
      walk(function, Kind::name, [&](Node node) { follow(node); });
    }
  }
}

bool Dependence::holds_for(Node expression) const {
  if (!expression || !expression.contains(Kind::name) ||
      (expression.is(Kind::index) && !expression.type().value_type().is_integer())) {
    return false;
  }
  if (const auto access = expression.as<MemberAccess>();
      access && access.member().name == member_) {
    return true;
  }
  return expression.is(Kind::name)
             ? dependent_.contains(program_.declaration(expression.symbol()))
             : std::ranges::any_of(expression.children(), [&](Node c) { return holds_for(c); });
}

void Dependence::follow(Node node) {
  if (node.is(Kind::let | Kind::var) && holds_for(node.as<Variable>().initializer())) {
    dependent_.insert(node);
  } else if (node.is(Kind::assign | Kind::compound_assign) && holds_for(node.child(1))) {
    dependent_.insert(variable_of(program_, node.child(0)));
  } else if (const auto call = node.as<Call>()) {
    const auto parameters = program_.declaration(call.symbol()).as<Function>().parameters();
    for (size_t i = 0; i < parameters.size(); ++i) {
      if (holds_for(call.arguments()[i])) {
        dependent_.insert(parameters[i]);
      }
    }
  }
}

}  // namespace shadestep::guessing
