// A stage with one operation to a statement, so that a check can name every operand and result.
//
//   out[i + 1] = sqrt(a * b);    ->    let value = i + 1u;
//                                      let value_1 = a * b;
//                                      let value_2 = sqrt(value_1);
//                                      out[value] = value_2;
//
// An operand is then an atom: a constant, a texture or sampler, the name of a `let` or parameter,
// or a reference or pointer whose indices are atoms. The only loop is `loop`, the only assignment
// is `=`, and a pointer argument is a whole function or private variable.

#pragma once

#include <functional>
#include <unordered_map>
#include <unordered_set>

#include "compiler/instrument/probe.h"

namespace shadestep::hazards {

struct FlatProgram {
  // For a Probe. The entry point only calls `body`, and returns what that gives.
  ProbeSetup setup;
  Symbol body = Symbol::none;
  // The private u32 that counts the calls and loop iterations begun, as the debugger does.
  Symbol laps = Symbol::none;
  // A `let` from the right side of && or || is always computed. This bool says whether WGSL would.
  std::unordered_map<Symbol, Node> conditions;
  // The sums and products of floats that are only a term of another.
  std::unordered_set<Symbol> inner_terms;
  uint32_t source_nodes = 0;

  const Program& program() const { return setup.step; }
  Function entry() const { return program().entry_points().front(); }
  // The user's node that this one was made from. Empty if there is none.
  Node in_source(Node node) const;
  // The operation that a name stands for, or else the atom itself.
  Node definition(Node atom) const;
};

// `source.step` is the user's own text. Throws a CompileError.
FlatProgram flatten(const ProbeSetup& source);

// Puts what `emit` emits at the end of the entry point, and gives it the result, if there is one.
void before_the_end(Rewriter& r, const std::function<void(Node)>& emit);

// The one operation of a `let` or a call statement. Empty for any other statement.
Node operation_of(Node statement);
// The children of an operation that are expressions.
std::span<const Node> operands_of(Node operation);
// Of a unary or binary operator, or of a call of a builtin.
std::optional<Builtin> builtin_of(Node operation);

}  // namespace shadestep::hazards
