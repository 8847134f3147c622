// How marks pass from an operation's operands to its result. Where an operand cannot matter, as on
// the unchosen side of a `select`, its marks end.

#pragma once

#include <unordered_map>

#include "compiler/hazards/flat_program.h"
#include "compiler/hazards/shadows.h"

namespace shadestep::hazards {

class Propagation {
 public:
  // `not_numbers` are the marks of results that may be a NaN, which even a factor of zero keeps.
  // `bit_patterns` are those of floats that are only bits, and sound once they are cast back.
  Propagation(Probe& probe, ShadowBuilder& shadows, uint32_t not_numbers, uint32_t bit_patterns);

  // `shadow` is a name: of a value, a variable or a pointer, as `symbol` is.
  void set_shadow(Symbol symbol, Node shadow) { by_symbol_[symbol] = shadow; }
  Node shadow_of(Symbol symbol) const;
  // Of an atom or an access: the same path into the shadow of its root. A lone u32 ends it.
  Node shadow_of(Node path);
  // The marks of the indices on a path.
  Node index_marks(Node path);
  // The marks of all the operands.
  Node operand_marks(Node operation);
  // Of anything but a call of a function. It may be a lone u32 for a result of any shape.
  Node result_of(Node operation);

 private:
  Node constructed(Node construct);
  Node by_builtin(Node operation, Builtin builtin);
  Node product(Node a, Node b);
  Node unless(Node marks, Node decides, Node decider, Type scalar);
  Node vote(Node truths, bool decisive);
  Node with_neighbours(Node marks, Builtin derivative);
  Node across_lanes(BuiltinCall call);

  Probe& probe_;
  Rewriter& r_;
  ShadowBuilder& shadows_;
  Formulas formulas_;
  uint32_t not_numbers_;
  uint32_t bit_patterns_;
  std::unordered_map<Symbol, Node> by_symbol_;
};

}  // namespace shadestep::hazards
