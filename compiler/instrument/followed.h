// Finds the variables whose values follow from a trace's records, so that copying one needs none.
//
//   v.y = f();  let kept = v;     The second record has no words: the reader has them already.

#pragma once

#include <optional>
#include <unordered_set>
#include <vector>

#include "compiler/tree/node.h"

namespace shadestep {

// Some scalars of a variable, a `let` or a parameter, from `first` on.
struct ScalarsOf {
  Symbol variable = Symbol::none;
  uint32_t first = 0;
};

class FollowedVariables {
 public:
  // Those that are small enough to record whole, and that are only written at constant
  // places and under their own names.
  explicit FollowedVariables(const std::vector<Node>& globals);

  // What a declaration, a reference or a value is, if that is a fixed part of a followed variable.
  std::optional<ScalarsOf> locate(Node node) const;
  // Where each scalar of a value comes from, if it is a few followed ones. Otherwise empty.
  std::vector<ScalarsOf> sources_of(Node value) const;

 private:
  std::unordered_set<Symbol> followed_;
};

}  // namespace shadestep
