// Each loop asks a function whether it may go on, and leaves when the budget is spent.
//
// Some drivers drop out of a loop that has run for too long, and tell nobody. So each loop also
// leaves a mark as it turns back, and takes it away at its top: a mark that stays is a cut loop.

#pragma once

#include "compiler/guards/guards.h"
#include "compiler/rewrite/effects.h"
#include "compiler/rewrite/snippets.h"

namespace shadestep {

// The first load or store of a value that the SPIR-V writer may move in a loop, if there is one.
Node find_large_copy(Node root);

// Its snippets use `seen` and `status`. `discarded` says whether the invocation has been.
class LoopGuards {
 public:
  // It fills in what `result` says of loops.
  LoopGuards(Rewriter& r, Snippets& snippets, const DeviceGuards& options, Node large_copy,
             Guarded& result);

  Node guard(Loop original, Node discarded);
  // For the start of the entry point. It may be empty.
  Node prologue();
  // For wherever the invocation can end.
  std::vector<Node> reports(Node discarded);

 private:
  Node statement(std::string_view name, std::string_view wgsl, Nodes arguments);
  void mark_turns(std::vector<Node>& continuing, uint32_t number);

  Rewriter& r_;
  Snippets& snippets_;
  Guarded& result_;
  OperationFinder writes_;
  bool marks_;
  bool can_hurry_;
  bool copies_;  // Whether the first of the loops is a large copy.
};

}  // namespace shadestep
