// Which names of a flat program may get their values from which, in any order of its statements.

#pragma once

#include <functional>

#include "compiler/analysis/symbol_flow.h"
#include "compiler/hazards/flat_program.h"

namespace shadestep::hazards {

// An index flows into what is read or written by it.
class NameFlow {
 public:
  explicit NameFlow(const FlatProgram& flat);

  void add(Symbol from, Symbol to) { flow_.add(from, to); }
  // The seeds, and all that they flow into by way of declarations for which `passes` holds.
  SymbolSet downstream(const SymbolSet& seeds, const std::function<bool(Node)>& passes) const;

 private:
  void add_statement(Node statement, Function function);
  void add_names(Node expression, Symbol to);

  const Program& program_;
  SymbolFlow flow_;
};

// Whether a declaration is one invocation's own, and not memory that others or the host can see.
bool is_own(Node declaration);

}  // namespace shadestep::hazards
