#include "compiler/tree/walk.h"

#include <algorithm>
#include <ranges>

namespace shadestep {
namespace {

Behaviour sequence_behaviour(std::span<const Node> statements) {
  Behaviour result{.next = true};
  for (size_t i = 0; i < statements.size() && result.next; ++i) {
    result.next = false;
    result = either(result, behaviour(statements[i]));
  }
  return result;
}

Behaviour loop_behaviour(Loop loop) {
  Behaviour inside = behaviour(loop.body());
  if (inside.next || inside.continues) {
    inside = either(inside, behaviour(loop.continuing()));
  }
  return {.next = inside.breaks || loop.condition(), .returns = inside.returns};
}

Behaviour switch_behaviour(Switch statement) {
  Behaviour result;
  for (const Node clause : statement.cases()) {
    result = either(result, behaviour(Case{clause}.body()));
  }
  return {result.next || result.breaks, false, result.continues, result.returns};
}

void find_innermost(Node node, uint32_t offset, Node& best) {
  if (node.span().contains(offset) && (!best || node.span().size() < best.span().size())) {
    best = node;
  }
  for (const Node child : node.children()) {
    if (child) {
      find_innermost(child, offset, best);
    }
  }
}

}  // namespace

Node source_node_at(const Program& source, uint32_t offset) {
  Node best;
  for (const Node global : source.globals()) {
    if (global.span().contains(offset)) {
      find_innermost(global, offset, best);
    }
  }
  return best;
}

std::vector<Node> reachable_globals(const Program& program, Node global) {
  std::vector<bool> used(program.declarations().size());
  std::vector<Node> reached;
  // Users come after what they use, so one sweep from the end finds everything.
  for (const Node each : std::views::reverse(program.globals())) {
    if (each == global || (each.is_declaration() && used[static_cast<size_t>(each.symbol())])) {
      reached.push_back(each);
      walk(each, use_kinds, [&](Node node) { used[static_cast<size_t>(node.symbol())] = true; });
    }
  }
  std::ranges::reverse(reached);
  return reached;
}

Node root_name(Node view) {
  while (view && !view.is(Kind::name)) {
    if (view.is(Accessor::kinds | Kind::deref | Kind::address_of | Kind::load)) {
      view = view.child(0);
    } else {
      view = view.is(Kind::builtin_call) && view.type().is_memory_view()
                 ? BuiltinCall{view}.argument(0)
                 : Node{};
    }
  }
  return view;
}

Behaviour behaviour(Node statement) {
  if (!statement || !statement.contains(Kind::break_ | Kind::break_if | Kind::continue_ |
                                        Kind::return_ | Kind::loop | Kind::for_)) {
    return {.next = true};
  }
  switch (statement.kind()) {
    case Kind::block:
      return sequence_behaviour(statement.children());
    case Kind::if_:
      return either(behaviour(If{statement}.then_block()), behaviour(If{statement}.else_block()));
    case Kind::switch_:
      return switch_behaviour(Switch{statement});
    case Kind::loop:
    case Kind::for_:
    case Kind::while_:
      return loop_behaviour(Loop{statement});
    case Kind::break_:
      return {.breaks = true};
    case Kind::break_if:
      return {.next = true, .breaks = true};
    case Kind::continue_:
      return {.continues = true};
    default:
      return {.returns = true};
  }
}

}  // namespace shadestep
