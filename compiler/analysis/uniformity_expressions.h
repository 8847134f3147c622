// The uniformity rules for expressions and calls.

#pragma once

#include <span>

#include "compiler/analysis/uniformity.h"

namespace shadestep::uniformity {

// `control` is the vertex for which invocations evaluate the expression. Every result depends on
// it.
class ExpressionGraph {
 public:
  ExpressionGraph(Analysis& analysis, VariableValues& variables, const Filters& filters)
      : analysis_(analysis), graph_(analysis.graph), variables_(variables), filters_(filters) {}

  Vertex value(Node expression, Vertex control);
  TrackedView place(Node view, Vertex control);
  // What a place holds now. `access` is where it is read.
  Vertex contents(const TrackedView& place, Node access);
  void store(const TrackedView& place, Vertex value);
  TrackedView& named(Node node) { return analysis_.names[static_cast<size_t>(node.symbol())]; }

 private:
  Vertex operands(std::span<const Node> list, Vertex control);
  Vertex builtin_call(BuiltinCall call, Vertex control);
  Severity severity(Builtin builtin) const;
  bool may_differ(BuiltinCall call) const;
  Vertex user_call(Call call, Vertex control);

  Analysis& analysis_;
  DependenceGraph& graph_;
  VariableValues& variables_;
  const Filters& filters_;
};

}  // namespace shadestep::uniformity
