#include "compiler/races/influence.h"

#include <algorithm>

#include "compiler/rewrite/effects.h"
#include "compiler/tree/walk.h"

namespace shadestep::races {
namespace {

// Calls `visit` on an expression and on all that it is computed from. No write changes a size.
template <typename Visit>
void for_each_source(Node expression, const Visit& visit) {
  if (expression && expression.is_expression() &&
      !calls_builtin(expression, Builtin::array_length) &&
      !calls_builtin(expression, Builtin::buffer_length) &&
      !calls_builtin(expression, Builtin::texture_dimensions)) {
    visit(expression);
    for_each_of(expression.children(), [&](Node child) { for_each_source(child, visit); });
  }
}

}  // namespace

RaceInfluence::RaceInfluence(const RaceSubject& subject, std::span<const uint32_t> sites) {
  for (const uint32_t number : sites) {
    if (const RaceSite& site = subject.sites[number]; site.writes) {
      symbols_.insert(subject.variables[site.variable].declaration.symbol());
    } else {
      reads_.insert(site.node);
    }
  }
  SymbolFlow flow;
  for_each<Function>(subject.program.root(), [&](Function function) {
    walk(function.body(), Contents::everything(),
         [&](Node node) { connect(node, function, subject.program, flow); });
  });
  symbols_ = flow.downstream(std::move(symbols_));
  constexpr Contents branches = Kind::if_ | Kind::switch_ | Kind::break_if;
  decides_a_branch_ = find_node(subject.program.root(), branches, [&](Node node) {
                        return node.is(branches) && follows(node.child(0));
                      }) != Node{};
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
  bool found = false;
  for_each_source(expression, [&](Node source) {
    found = found || reads_.contains(source) ||
            (source.is(Kind::name | Kind::call) && symbols_.contains(source.symbol()));
  });
  return found;
}

bool RaceInfluence::has_moved_index(Node view) const {
  return std::ranges::any_of(view.children(), [&](Node child) {
    return child && child.is_expression() &&
           (child.type().is_memory_view() ? has_moved_index(child) : follows(child));
  });
}

void RaceInfluence::connect(Node node, Function function, const Program& program,
                            SymbolFlow& flow) {
  const auto feed = [&](std::span<const Node> values, Symbol to) {
    for (const Node value : values) {
      for_each_source(value, [&](Node source) {
        if (reads_.contains(source)) {
          symbols_.insert(to);
        } else if (source.is(Kind::name | Kind::call)) {
          flow.add(source.symbol(), to);
        }
      });
    }
  };
  if (node.is(Kind::let | Kind::var | Kind::return_)) {
    feed(node.children(), node.is(Kind::return_) ? function.symbol() : node.symbol());
  } else if (node.is(Kind::assign) || calls_builtin(node, BuiltinFlag::writes)) {
    feed(node.children(), root_name(node.child(node.is(Kind::assign) ? 0 : 1)).symbol());
  } else if (const auto call = node.as<Call>()) {
    const auto parameters = Function{program.declaration(call.symbol())}.parameters();
    for (size_t i = 0; i < parameters.size(); ++i) {
      feed(call.arguments().subspan(i, 1), parameters[i].symbol());
      if (parameters[i].type().is(TypeKind::pointer)) {
        flow.add(parameters[i].symbol(), root_name(call.arguments()[i]).symbol());
      }
    }
  }
}

}  // namespace shadestep::races
