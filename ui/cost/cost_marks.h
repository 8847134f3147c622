// Costs where the user already looks: beside each step, and in the editor's margin.

#pragma once

#include "ui/editor/editor_view.h"
#include "ui/model/window.h"
#include "ui/steps/steps.h"

namespace shadestep::ui {

void draw_cost_mark(const Window& window, Rect& row, const Step& step);
std::string cost_hint(const Window& window, const Step& step);
LineMargin margin_of_runs(const Window& window);

// Opens the list of GPUs. It takes its room off the right of `bar`.
void draw_gpu_button(const Window& window, Rect& bar, std::string_view name);

}  // namespace shadestep::ui
