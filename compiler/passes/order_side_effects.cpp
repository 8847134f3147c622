// Gives each call that has an effect a statement of its own, in WGSL's left-to-right order. What is
// left inside an expression changes nothing, so a later pass may hoist any part of it into a `let`.
//
//   let x = count + next();          let count_before = count;
//                              ->    let next_result = next();
//                                    let x = count_before + next_result;
//
//   if ready && take() {       ->    var both = ready;
//                                    if both { both = take(); }
//                                    if both {

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "compiler/rewrite/effects.h"
#include "compiler/rewrite/places.h"
#include "compiler/tree/walk.h"

namespace shadestep::passes {

namespace {

constexpr Contents candidates = Trait::effect | Trait::short_circuit;

// `a && b` where `b` must not be hoisted out from under the condition.
bool needs_branch(Node node) {
  const auto binary = node.as<Binary>();
  return binary && binary.short_circuits() &&
         (binary.right().contains(Trait::effect) || involves_neighbours(binary.right()));
}

class Orderer {
 public:
  explicit Orderer(Rewriter& r) : r_(r), effects_(r.program(), is_effect) {
    walk(r.program().root(), Kind::address_of, [&](Node node) {
      if (node.is(Kind::address_of)) {
        pointed_to_.insert(root_name(node).symbol());
      }
    });
  }

  Node order_statement(Node node) {
    const bool has_operands = std::ranges::any_of(node.children(), [&](Node c) { return acts(c); });
    return has_operands ? order_operands(node) : r_.descend(node);
  }

 private:
  // Whether this is an expression that has an effect, or will need statements.
  bool acts(Node node) {
    if (!node || !node.is_expression() || !node.contains(candidates)) {
      return false;
    }
    if (const auto known = acts_.find(node); known != acts_.end()) {
      return known->second;
    }
    const bool result = effects_.is(node) || needs_branch(node) ||
                        std::ranges::any_of(node.children(), [&](Node c) { return acts(c); });
    acts_.emplace(node, result);
    return result;
  }

  // Whether an effect elsewhere could alter what this expression gives.
  bool can_change(Node expression) const {
    const auto reads_shared = [&](Node node) {
      if (!node.is(Kind::load) || node.child(0).type().access() == Access::read) {
        return calls_builtin(node, BuiltinFlag::reads);
      }
      const Node root = root_name(node.child(0));
      return !is_local_variable(root) || pointed_to_.contains(root.symbol());
    };
    return involves_neighbours(expression) ||
           find_node(expression, Kind::load | Kind::builtin_call, reads_shared);
  }

  Node freeze(Node operand) {
    if (operand.type().is_memory_view()) {
      return map_indices(r_, operand, [&](Node index) { return freeze(index); });
    }
    if (!can_change(operand)) {
      return operand;
    }
    r_.because("This is evaluated first, before the effect to its right can change it.");
    const std::string_view name =
        operand.is(Kind::load) ? r_.name_of(root_name(operand.child(0))) : "value";
    return r_.hoist(fmt::format("{}_before", name), operand);
  }

  Node hoist_effect(Node operand) {
    if (!effects_.is(operand)) {
      return operand;
    }
    r_.because("This call has an effect, so it gets a statement of its own.");
    const std::string_view name = operand.is(Kind::call)
                                      ? r_.name_of(operand)
                                      : spelling(operand.as<BuiltinCall>().builtin());
    return r_.hoist(fmt::format("{}_result", name), operand);
  }

  // A statement's last operand may stay a call, since nothing is evaluated after it.
  Node order_operands(Node node) {
    std::vector<Node> children = node.copy_children();
    size_t last = 0;
    for (size_t i = 0; i < children.size(); ++i) {
      last = acts(children[i]) ? i : last;
    }
    for (size_t i = 0; i < children.size(); ++i) {
      Node& child = children[i];
      if (!child || !child.is_expression()) {
        child = r_.rewrite(child);
      } else if (i < last) {
        child = freeze(hoist_effect(order(child)));
      } else if (i == last) {
        child = node.is_expression() ? hoist_effect(order(child)) : order(child);
      }
    }
    return r_.rebuild(node, children);
  }

  Node order(Node expression) {
    if (!acts(expression)) {
      return expression;
    }
    if (!needs_branch(expression)) {
      return order_operands(expression);
    }
    const Node result = branch(expression.as<Binary>());
    r_.because("The statements above have left the result in this variable.");
    return r_.load(r_.name(result));
  }

  // Returns the variable that holds the result. A chain of them shares one.
  Node branch(Binary binary) {
    const bool is_and = binary.op() == Builtin::logical_and;
    Node result;
    if (needs_branch(binary.left())) {
      result = branch(binary.left().as<Binary>());
    } else {
      const Node left = order(binary.left());
      r_.because("A variable holds the result, and starts as the left side.");
      result = r_.hoist_var(is_and ? "both" : "either", left);
    }
    const Node body = r_.emitted_block([&] {
      const Node right = order(binary.right());
      r_.because("Where the right side runs, it is the result.");
      r_.emit(r_.assign(result, right));
    });
    r_.because(
        "The right side runs only if the left does not decide the result, which takes an `if`.");
    r_.emit(r_.if_(is_and ? result : r_.unary(Builtin::logical_not, result),
                   r_.block(body.children())));
    return result;
  }

  Rewriter& r_;
  OperationFinder effects_;
  std::unordered_set<Symbol> pointed_to_;
  std::unordered_map<Node, bool> acts_;
};

void run_order_side_effects(Rewriter& r, PassContext& /*context*/) {
  if (r.program().root().contains(candidates)) {
    Orderer orderer(r);
    r.apply(candidates,
            [&](Node node) { return node.is_expression() ? node : orderer.order_statement(node); });
  }
}

}  // namespace

Pass order_side_effects() {
  return {
      .name = "order-side-effects",
      .summary = "Gives each call with an effect its own statement.",
      .explanation =
          "WGSL evaluates operands from left to right, while C-like languages such as MSL leave "
          "the order open, and older HLSL evaluates both sides of `&&`. Each call that writes, "
          "discards or synchronises therefore moves to its own statement, after whatever it could "
          "change to its left, and `&&` or `||` with a call on the right becomes an `if`. Later "
          "passes can then hoist any part of an expression safely.",
      .trigger = "effects inside larger expressions, and calls to the right of `&&` or `||`",
      .example_before = "let x = count + next();",
      .example_after =
          "let count_before = count;\nlet next_result = next();\n"
          "let x = count_before + next_result;",
      .needs_absent = {Form::for_and_while, Form::compound_assignments},
      .removes = {Form::nested_effects},
      .run = run_order_side_effects,
  };
}

}  // namespace shadestep::passes
