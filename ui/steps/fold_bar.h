// A strip at the foot of a pane, which says what is folded away, and shows it or folds it again.

#pragma once

#include "ui/model/window.h"

namespace shadestep::ui {

// It takes its room off the bottom of `area`. The action is a switch that is on while all is shown.
void draw_fold_bar(const Window& window, Rect& area, ActionId action, std::string_view text,
                   std::string_view details);

}  // namespace shadestep::ui
