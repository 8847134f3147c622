// What running a piece of code can do besides giving a value, in itself or in the functions that it
// calls.

#pragma once

#include <unordered_set>

#include "compiler/rewrite/rewriter.h"

namespace shadestep {

// Finds one kind of operation, through calls.
class OperationFinder {
 public:
  using Test = bool (*)(Node);

  // `test` recognises the operation. It is asked about statements that write or discard, and about
  // calls of builtins that write or synchronise.
  OperationFinder(const Program& program, Test test);

  // Whether the node is the operation, or a call of a function that can reach it.
  bool is(Node node) const;
  bool within(Node root) const;

 private:
  Test test_;
  std::unordered_set<Symbol> functions_;
};

inline bool calls_builtin(Node node, Builtin builtin) {
  return node.is(Kind::builtin_call) && BuiltinCall{node}.builtin() == builtin;
}
bool calls_builtin(Node node, BuiltinFlag flag);
// The target of `=`, `+=` or `++`. Empty for any other node.
Node assigned_place(Node node);
// An assignment to storage, or a builtin that writes to it or to a texture.
bool writes_for_host(Node node);
bool is_local_variable(Node name);
// Something that the caller of a function could notice.
bool is_effect(Node node);

// Whether it matters which invocations evaluate the expression: it takes a derivative, works across
// a subgroup, synchronises, or calls a function, which may do any of these.
bool involves_neighbours(Node expression);
// Prepares an assignment or a call to be put under an `if`, by hoisting the operands that involve
// neighbours, so that every invocation still evaluates them.
Node hoist_shared_operands(Rewriter& r, Node node);

}  // namespace shadestep
