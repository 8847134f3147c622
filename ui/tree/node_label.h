// What a node is called in a tree: its operator, its keyword or its name.

#pragma once

#include <string>

#include "ui/steps/step_view.h"

namespace shadestep::ui {

struct NodeLabel {
  std::string text;
  Ink ink = Ink::plain;
};

// Without its children: `+`, `for`, `let x`, `.xy`, `min( )`.
NodeLabel label_of(const Program& program, Node node);

// The first line of a node's text that says what it is, so without its attributes.
Span heading_of(const PrintedStep& step, const PrintedNode& printed);

}  // namespace shadestep::ui
