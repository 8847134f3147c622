// The one selection that links all panes. It is a node, and it lights up whatever that node was
// made from and whatever was made from it, at any step.

#pragma once

#include <memory>
#include <vector>

#include "compiler/tree/walk.h"
#include "ui/steps/compiling.h"

namespace shadestep::ui {

struct Selection {
  std::shared_ptr<const Lowered> owner;  // Keeps the node alive.
  Node node;
  Span span;  // In the user's text. A problem's place is a span with no node.
  // Grows with each change, so that a pane knows when to scroll.
  uint64_t serial = 0;
  std::shared_ptr<const Linked> link;  // If the span is in another stage's text.
};

// The indices in `printed.nodes` of the outermost ancestors and descendants of `selected`.
std::vector<size_t> related_nodes(const Printed& printed, Node selected);
// Their text, in order.
std::vector<Span> related_spans(const Printed& printed, Node selected);

// For each line of output, whether it came from the selection. `origins` are the lines' nodes, and
// `printed` is the step that they were written from.
std::vector<bool> related_lines(const std::vector<Node>& origins, const Printed& printed,
                                Node selected);

// The outermost node under `parent` that has just this span. Empty if none has.
Node node_spanning(Node parent, Span span);

// Whether the node is one of this source step's, or was made from one.
bool comes_from(const Program& source, Node node);

std::string kind_name(Node node);
// Its kind, and its name if it has one.
std::string node_title(const Program& program, Node node);
// Its type, and its value if that is constant. Empty for a statement.
std::string node_type(Node node);

// `water.wgsl:12:5`, or empty for no span.
std::string place_text(const Source& source, Span span);

}  // namespace shadestep::ui
