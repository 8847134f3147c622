// Reading a tree without changing it.

#pragma once

#include <vector>

#include "compiler/tree/program.h"

namespace shadestep {

// Calls `visit` on each node whose subtree contains any of `wanted`, parents first.
template <typename Visit>
void walk(Node node, Contents wanted, const Visit& visit) {
  if (node && node.contains(wanted)) {
    visit(node);
    for_each_of(node.children(), [&](Node child) { walk(child, wanted, visit); });
  }
}

// Calls `visit` on each node of the view's kinds, in the order of the text.
template <typename View, typename Visit>
void for_each(Node root, const Visit& visit) {
  walk(root, View::kinds, [&](Node node) {
    if (const View view = node.as<View>()) {
      visit(view);
    }
  });
}

// The first node that `walk` would visit for which `test` holds. Empty if there is none.
template <typename Test>
Node find_node(Node root, Contents wanted, const Test& test) {
  Node found;
  walk(root, wanted, [&](Node node) { found = !found && test(node) ? node : found; });
  return found;
}

// The innermost node of the source step at an offset in the user's text. Empty between globals.
Node source_node_at(const Program& source, uint32_t offset);

// `global` and the module's declarations that it uses, directly or not, in the module's order.
std::vector<Node> reachable_globals(const Program& program, Node global);

// What a reference or pointer starts from, looking through accesses, `*`, `&` and buffer views: the
// name of a var, a pointer let or a pointer parameter.
Node root_name(Node view);

// The ways in which a statement can end, as the spec's behaviour analysis defines them.
struct Behaviour {
  bool next = false;
  bool breaks = false;
  bool continues = false;
  bool returns = false;
};
Behaviour behaviour(Node statement);

constexpr Behaviour either(Behaviour a, Behaviour b) {
  return {a.next || b.next, a.breaks || b.breaks, a.continues || b.continues,
          a.returns || b.returns};
}

}  // namespace shadestep
