// Which names of a flat program may get their values from which, in any order of its statements.

#pragma once

#include <functional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "compiler/hazards/flat_program.h"

namespace shadestep::hazards {

using SymbolSet = std::unordered_set<Symbol>;

// A function's symbol stands for its result. An index flows into what is read or written by it.
class NameFlow {
 public:
  explicit NameFlow(const FlatProgram& flat);

  void add(Symbol from, Symbol to) { edges_[from].push_back(to); }
  // The seeds, and all that they flow into by way of declarations for which `passes` holds.
  SymbolSet downstream(const SymbolSet& seeds, const std::function<bool(Node)>& passes) const;

 private:
  void add_statement(Node statement, Function function);
  void add_names(Node expression, Symbol to);

  const Program& program_;
  std::unordered_map<Symbol, std::vector<Symbol>> edges_;
};

// Whether a declaration is one invocation's own, and not memory that others or the host can see.
bool is_own(Node declaration);

}  // namespace shadestep::hazards
