#include "compiler/analysis/symbol_flow.h"

namespace shadestep {

SymbolSet SymbolFlow::downstream(SymbolSet seeds, const std::function<bool(Symbol)>& passes) const {
  SymbolSet reached = std::move(seeds);
  for (std::vector<Symbol> open(reached.begin(), reached.end()); !open.empty();) {
    const auto next = edges_.find(open.back());
    open.pop_back();
    for (const Symbol to : next == edges_.end() ? std::span<const Symbol>() : next->second) {
      if ((!passes || passes(to)) && reached.insert(to).second) {
        open.push_back(to);
      }
    }
  }
  return reached;
}

}  // namespace shadestep
