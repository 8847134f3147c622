// Where a forced edit is: in the user's text, and on its first line.

#pragma once

#include "compiler/text/target_text.h"

namespace shadestep {

// Two lowerings have only the source's nodes in common. What a pass adds to the module has none.
inline Node source_node_of(Node node) {
  while (node && node.origin()) {
    node = node.origin();
  }
  return node && !node.is(Kind::module) ? node : Node();
}

// Empty if it concerns nothing that the user wrote.
inline Span source_span(const ForcedEdit& edit) {
  return source_node_of(edit.origin) ? edit.origin.span() : Span{};
}

// The code that its reason begins with, if it does. That is a part of its first line.
inline std::string_view quote_of(const ForcedEdit& edit) {
  const std::string_view why = edit.why;
  return why.starts_with('`') ? why.substr(1, why.find('`', 1) - 1) : "";
}

}  // namespace shadestep
