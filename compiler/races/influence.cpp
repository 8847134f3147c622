#include "compiler/races/influence.h"

#include <algorithm>

#include "compiler/rewrite/effects.h"
#include "compiler/tree/walk.h"

namespace shadestep::races {

RaceInfluence::RaceInfluence(const RaceSubject& subject, std::span<const uint32_t> sites)
    : program_(subject.program) {
  for (const uint32_t number : sites) {
    if (const RaceSite& site = subject.sites[number]; site.writes) {
      symbols_.insert(subject.variables[site.variable].declaration.symbol());
    } else {
      reads_.insert(site.node);
    }
  }
  for (size_t known = SIZE_MAX; known != symbols_.size();) {
    known = symbols_.size();
    for_each<Function>(program_.root(), [&](Function function) {
      walk(function.body(), Contents::everything(), [&](Node node) { spread(node, function); });
    });
  }
}

bool RaceInfluence::moves(const RaceSite& site) const {
  if (!site.view.type().is(TypeKind::texture)) {
    return has_moved_index(site.view);
  }
  const TextureArguments arguments = texture_arguments(site.node);
  return follows(arguments.coords) || follows(arguments.array_index);
}

bool RaceInfluence::reaches(const RaceVariable& variable) const {
  return decides_a_branch_ || symbols_.contains(variable.declaration.symbol());
}

bool RaceInfluence::follows(Node expression) const {
  if (!expression || !expression.is_expression() ||
      calls_builtin(expression, Builtin::array_length) ||
      calls_builtin(expression, Builtin::buffer_length) ||
      calls_builtin(expression, Builtin::texture_dimensions)) {
    return false;
  }
  return reads_.contains(expression) ||
         (expression.is(Kind::name | Kind::call) && symbols_.contains(expression.symbol())) ||
         std::ranges::any_of(expression.children(), [&](Node child) { return follows(child); });
}

bool RaceInfluence::has_moved_index(Node view) const {
  return std::ranges::any_of(view.children(), [&](Node child) {
    return child && child.is_expression() &&
           (child.type().is_memory_view() ? has_moved_index(child) : follows(child));
  });
}

void RaceInfluence::spread(Node node, Function function) {
  const auto operand_follows = [&] {
    return std::ranges::any_of(node.children(), [&](Node child) { return follows(child); });
  };
  if (node.is(Kind::let | Kind::var | Kind::return_) && operand_follows()) {
    symbols_.insert(node.is(Kind::return_) ? function.symbol() : node.symbol());
  } else if ((node.is(Kind::assign) || calls_builtin(node, BuiltinFlag::writes)) &&
             operand_follows()) {
    symbols_.insert(root_name(node.child(node.is(Kind::assign) ? 0 : 1)).symbol());
  } else if (node.is(Kind::if_ | Kind::switch_ | Kind::break_if)) {
    decides_a_branch_ = decides_a_branch_ || operand_follows();
  } else if (const auto call = node.as<Call>()) {
    const auto parameters = Function{program_.declaration(call.symbol())}.parameters();
    for (size_t i = 0; i < parameters.size(); ++i) {
      if (follows(call.arguments()[i])) {
        symbols_.insert(parameters[i].symbol());
      } else if (parameters[i].type().is(TypeKind::pointer) &&
                 symbols_.contains(parameters[i].symbol())) {
        symbols_.insert(root_name(call.arguments()[i]).symbol());
      }
    }
  }
}

}  // namespace shadestep::races
