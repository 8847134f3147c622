// Expressions that are written in WGSL and built in place. A software device takes far longer to
// compile a thousand calls of a helper than the expressions themselves.

#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

#include "compiler/rewrite/rewriter.h"

namespace shadestep::hazards {

class Formulas {
 public:
  explicit Formulas(Rewriter& r) : r_(r) {}

  // In `wgsl`, a, b, c and d are the arguments, which are scalars or vectors. $T is the type of a,
  // $U and $F are its shape in u32 and in f32, and $B is the type of b. $EMAX is the least power of
  // two that a's type cannot hold: 128 or 16. An argument that is used twice is computed twice.
  Node operator()(std::string_view wgsl, Nodes arguments);

  // `value`, with a scalar repeated if `shape` is a vector.
  Node widened(Node value, Type shape);
  // The expression, or the name of a `let` that holds it.
  Node named(Node expression);

 private:
  Node substitute(Node node, Function formula, Nodes arguments);

  Rewriter& r_;
  std::unordered_map<std::string, Function> parsed_;
};

// The scalar or vector of u32 that has as many components.
Type words_like(Type shape);

}  // namespace shadestep::hazards
