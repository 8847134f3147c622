#include "compiler/rewrite/places.h"

#include <vector>

namespace shadestep {

Node map_indices(Rewriter& r, Node view, const NodeMap& index, const NodeMap& root) {
  if (view.is(Kind::name)) {
    return root ? root(view) : view;
  }
  std::vector<Node> children = view.copy_children();
  for (Node& child : children) {
    if (child && child.is_expression()) {
      child = child.type().is_memory_view() ? map_indices(r, child, index, root) : index(child);
    }
  }
  return r.rebuild(view, children);
}

Node cancel_indirection(Rewriter& r, Node node) {
  const Node operand = r.rewrite(node.child(0));
  if (operand.is(Kind::deref | Kind::address_of)) {
    r.because("`*` and `&` undo each other, which leaves the place itself.");
    return operand.child(0);
  }
  return r.with_child(node, 0, operand);
}

bool is_immutable(Node expression) {
  return expression.phase() != Phase::runtime ||
         (expression.is(Kind::name) && !expression.type().is(TypeKind::reference));
}

Node repeatable(Rewriter& r, std::string_view hint, Node expression) {
  const bool plain_variable = expression.is(Kind::load) && expression.child(0).is(Kind::name);
  return is_immutable(expression) || plain_variable
             ? expression
             : r.because("This is used more than once, but must be evaluated only once.",
                         [&] { return r.hoist(hint, expression); });
}

}  // namespace shadestep
