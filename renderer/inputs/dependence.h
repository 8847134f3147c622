// Which expressions of a stage depend on an input. It is followed loosely, through whole variables
// and in no order, which is enough for a guess: each variable that is given a dependent value is
// marked, round after round.

#pragma once

#include <span>
#include <string_view>
#include <unordered_set>

#include "compiler/reflect/interface.h"

namespace shadestep::guessing {

class Dependence {
 public:
  Dependence(const Program& program, std::span<const Node> functions, const Varying& input);

  // What is fetched with the input no longer depends on it, unless it is an integer.
  bool holds_for(Node expression) const;

 private:
  void follow(Node node);

  const Program& program_;
  std::string_view member_;
  std::unordered_set<Node> dependent_;
};

// The declaration of the variable that an expression is, or is a part of.
Node variable_of(const Program& program, Node expression);
// The innermost member or variable that an expression reads, or nothing: `size` in `u.size.xy`.
std::string_view name_read(const Program& program, Node expression);

}  // namespace shadestep::guessing
