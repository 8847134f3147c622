// Which symbols may get their values from which, in any order of the statements. A function's
// symbol stands for its result. Each analysis says for itself what flows where.

#pragma once

#include <functional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "compiler/tree/node.h"

namespace shadestep {

using SymbolSet = std::unordered_set<Symbol>;

class SymbolFlow {
 public:
  void add(Symbol from, Symbol to) { edges_[from].push_back(to); }

  // The seeds and all that they flow into. With `passes`, only by way of those for which it holds.
  SymbolSet downstream(SymbolSet seeds, const std::function<bool(Symbol)>& passes = {}) const;

 private:
  std::unordered_map<Symbol, std::vector<Symbol>> edges_;
};

}  // namespace shadestep
