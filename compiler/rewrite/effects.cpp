#include "compiler/rewrite/effects.h"

#include <vector>

#include "compiler/rewrite/places.h"
#include "compiler/tree/walk.h"

namespace shadestep {

OperationFinder::OperationFinder(const Program& program, Test test) : test_(test) {
  for (const Node global : program.globals()) {
    if (global.is(Kind::function) && within(global)) {
      functions_.insert(global.symbol());
    }
  }
}

bool OperationFinder::is(Node node) const {
  return node.is(Kind::call) ? functions_.contains(node.symbol()) : test_(node);
}

bool OperationFinder::within(Node root) const {
  return find_node(root, assignment_kinds | Kind::discard | Trait::effect,
                   [&](Node node) { return is(node); }) != Node{};
}

bool calls_builtin(Node node, BuiltinFlag flag) {
  const auto call = node.as<BuiltinCall>();
  return call && has_flag(call.builtin(), flag);
}

Node assigned_place(Node node) { return node.is(assignment_kinds) ? node.child(0) : Node{}; }

bool writes_for_host(Node node) {
  if (const Node place = assigned_place(node)) {
    return place.type().space() == AddressSpace::storage;
  }
  if (!calls_builtin(node, BuiltinFlag::writes)) {
    return false;
  }
  const Type target = node.as<BuiltinCall>().argument(0).type();
  return target.is(TypeKind::texture) || target.space() == AddressSpace::storage;
}

bool is_local_variable(Node name) {
  return name.type().is(TypeKind::reference) && name.type().space() == AddressSpace::function;
}

bool is_effect(Node node) {
  if (const Node place = assigned_place(node)) {
    return !is_local_variable(root_name(place));
  }
  return node.is(Kind::discard) || calls_builtin(node, BuiltinFlag::writes) ||
         calls_builtin(node, BuiltinFlag::barrier);
}

bool involves_neighbours(Node expression) {
  return expression.contains(Kind::call) ||
         find_node(expression, Kind::builtin_call, [](Node node) {
           return calls_builtin(node, BuiltinFlag::derivative) ||
                  calls_builtin(node, BuiltinFlag::subgroup) ||
                  calls_builtin(node, BuiltinFlag::barrier);
         });
}

Node hoist_shared_operands(Rewriter& r, Node node) {
  const auto hoist_as = [&r](std::string_view hint) {
    return [&r, hint](Node value) {
      return involves_neighbours(value) ? r.hoist(hint, value) : value;
    };
  };
  std::vector<Node> operands = node.copy_children();
  for (Node& operand : operands) {
    if (operand && operand.is_expression()) {
      operand = operand.type().is_memory_view() ? map_indices(r, operand, hoist_as("index"))
                                                : hoist_as("value")(operand);
    }
  }
  return r.rebuild(node, operands);
}

}  // namespace shadestep
