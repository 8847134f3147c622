// A coloured line below the preview, which says one thing and acts on it.

#pragma once

#include "ui/model/window.h"
#include "ui/widgets/controls.h"

namespace shadestep::ui {

// It takes its room off the bottom of the area, and says whether it was clicked. With a
// `refusal` it ends in a cross, which sends that.
bool draw_line_to_click(const Window& window, Rect& area, Icon icon, ImU32 colour,
                        const std::string& text, const std::string& hint,
                        const std::optional<Command>& refusal = {});

}  // namespace shadestep::ui
