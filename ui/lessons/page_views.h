// The parts of a lesson's page that the learner works with. Each goes where Dear ImGui's cursor is.

#pragma once

#include "ui/lessons/lesson_progress.h"
#include "ui/model/window.h"

namespace shadestep::ui::lessons {

void draw_caption(const Context& ui, ImU32 colour, std::string_view text);
// One with a shorter text than its action's name.
void short_button(const Window& window, const char* text, ActionId action, bool primary = false);

// `findings` is null until they are known. Only a goal gets a tick: what a page claims may be a
// fault.
void draw_findings(const Context& ui, std::string_view title, ImU32 colour,
                   const std::vector<Finding>* findings, bool goals);
void draw_choices(const Window& window);
// How the goals stand.
void draw_goals(const Window& window);
// For a hint, for the solution, and to start over.
void draw_help_buttons(const Window& window);
void draw_hints(const Window& window);

}  // namespace shadestep::ui::lessons
