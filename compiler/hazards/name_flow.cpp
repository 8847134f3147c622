#include "compiler/hazards/name_flow.h"

#include "compiler/tree/walk.h"

namespace shadestep::hazards {

NameFlow::NameFlow(const FlatProgram& flat) : program_(flat.program()) {
  for_each<Function>(program_.root(), [&](Function function) {
    walk(function.body(), use_kinds, [&](Node node) { add_statement(node, function); });
  });
}

void NameFlow::add_statement(Node statement, Function function) {
  if (const auto call = statement.as<Call>()) {
    const Function callee{program_.declaration(call.symbol())};
    for (size_t i = 0; i < call.arguments().size(); ++i) {
      const Node parameter = callee.parameters()[i];
      add_names(call.arguments()[i], parameter.symbol());
      if (parameter.type().is(TypeKind::pointer)) {
        add(parameter.symbol(), root_name(call.arguments()[i]).symbol());
      }
    }
  } else if (statement.is(Kind::let | Kind::var)) {
    const Node initializer = Variable{statement}.initializer();
    if (initializer && initializer.is(Kind::call)) {
      add(initializer.symbol(), statement.symbol());
    } else {
      add_names(initializer, statement.symbol());
    }
  } else if (statement.is(Kind::assign)) {
    add_names(statement, root_name(Assign{statement}.target()).symbol());
  } else if (statement.is(Kind::return_)) {
    add_names(statement, function.symbol());
  }
}

void NameFlow::add_names(Node expression, Symbol to) {
  walk(expression, Kind::name, [&](Node node) {
    if (node.is(Kind::name)) {
      add(node.symbol(), to);
    }
  });
}

SymbolSet NameFlow::downstream(const SymbolSet& seeds,
                               const std::function<bool(Node)>& passes) const {
  return flow_.downstream(seeds, [&](Symbol to) { return passes(program_.declaration(to)); });
}

bool is_own(Node declaration) {
  const Type type = declaration.type();
  return !type.is_memory_view() || type.space() == AddressSpace::function ||
         type.space() == AddressSpace::private_;
}

}  // namespace shadestep::hazards
