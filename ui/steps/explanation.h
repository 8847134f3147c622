// What the selected step is for, what a node is, and why there are no steps.

#pragma once

#include "ui/model/window.h"
#include "ui/steps/steps.h"

namespace shadestep::ui {

// Takes the room that it needs off the top of `area`.
void draw_explanation(const Window& window, Rect& area);
// For a pass that did nothing: why, and its own example of what it would do.
void draw_idle_pass(const Window& window, Rect area);

// Says why there are no steps, if there are none. Returns whether it had to.
bool explain_missing_steps(const Window& window, Rect area);
// The tooltip for a node under the pointer.
void node_tooltip(const Context& ui, const Program& program, Node node, std::string_view why = "");

}  // namespace shadestep::ui
