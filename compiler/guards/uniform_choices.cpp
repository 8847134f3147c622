#include "compiler/guards/uniform_choices.h"

#include <unordered_map>
#include <vector>

#include "compiler/analysis/symbol_flow.h"
#include "compiler/tree/walk.h"

namespace shadestep {
namespace {

// Which variables, parameters and functions get a value from a uniform or an immediate.
class UniformFlow {
 public:
  explicit UniformFlow(Node root) {
    for_each<Function>(root, [&](Function function) {
      functions_.emplace(function.symbol(), function);
      walk(function, Contents::everything(), [&](Node node) { add(node, function); });
    });
    reached_ = flow_.downstream(std::move(reached_));
  }

  bool depends_on_uniform(Node expression) const {
    return expression.contains(host_values) || find_node(expression, uses, [&](Node node) {
             return node.is(uses) && reached_.contains(node.symbol());
           });
  }

 private:
  static constexpr Contents host_values = Trait::uniform | Trait::immediate;
  static constexpr Contents uses = Kind::name | Kind::call;

  // A call's arguments reach its result through the function, so they are passed over here.
  void flow(Node value, Symbol to) {
    if (value.is(uses)) {
      flow_.add(value.symbol(), to);
    }
    if (value.is(Kind::name) && value.contains(host_values)) {
      reached_.insert(to);
    }
    if (!value.is(Kind::call)) {
      for_each_of(value.children(), [&](Node child) { return child ? flow(child, to) : void(); });
    }
  }

  void add(Node node, Function function) {
    if (node.is(Kind::let | Kind::var) && Variable{node}.initializer()) {
      flow(Variable{node}.initializer(), node.symbol());
    } else if (node.is(Kind::assign | Kind::compound_assign)) {
      flow(node.child(1), root_name(node.child(0)).symbol());
    } else if (node.is(Kind::return_) && node.child(0)) {
      flow(node.child(0), function.symbol());
    } else if (const auto call = node.as<Call>()) {
      const auto parameters = functions_.at(call.symbol()).parameters();
      for (size_t i = 0; i < parameters.size(); ++i) {
        flow(call.arguments()[i], parameters[i].symbol());
      }
    }
  }

  std::unordered_map<Symbol, Function> functions_;
  SymbolFlow flow_;
  SymbolSet reached_;
};

}  // namespace

std::unordered_set<Node> choices_by_uniforms(Node root) {
  constexpr Contents statements =
      Kind::if_ | Kind::switch_ | Kind::for_ | Kind::while_ | Kind::break_if;
  std::unordered_set<Node> found;
  if (!root.contains(Trait::uniform | Trait::immediate)) {
    return found;
  }
  const UniformFlow flow(root);
  const auto consider = [&](Node choice) {
    if (choice && choice.is_expression() && flow.depends_on_uniform(choice)) {
      found.insert(choice);
    }
  };
  walk(root, statements | Trait::short_circuit, [&](Node node) {
    if (node.is(statements)) {
      for_each_of(node.children(), consider);
    } else if (const auto both = node.as<Binary>(); both && both.short_circuits()) {
      consider(node.child(0));
    }
  });
  return found;
}

}  // namespace shadestep
