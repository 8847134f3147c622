// Follows the outcome of some accesses through a shader, to all that may depend on it.

#pragma once

#include <span>
#include <unordered_set>

#include "compiler/analysis/symbol_flow.h"
#include "compiler/races/subject.h"

namespace shadestep::races {

// It takes no account of order, nor of which part of a variable is meant, so it errs towards yes.
class RaceInfluence {
 public:
  // From what these sites read, or leave in their variables.
  RaceInfluence(const RaceSubject& subject, std::span<const uint32_t> sites);

  // Whether an index or a texel's address is computed from that.
  bool moves(const RaceSite& site) const;
  bool reaches(const RaceVariable& variable) const;

 private:
  bool follows(Node expression) const;
  bool has_moved_index(Node view) const;
  void connect(Node node, Function function, const Program& program, SymbolFlow& flow);

  std::unordered_set<Node> reads_;
  SymbolSet symbols_;
  bool decides_a_branch_ = false;
};

}  // namespace shadestep::races
