// Any text that ends in an ellipsis can be read whole by pointing at it.

#pragma once

#include <string_view>

#include "ui/widgets/context.h"

namespace shadestep::ui {

// For whoever draws only a part of `whole` in the box.
void note_cut_text(Rect box, std::string_view whole);
// At the end of a frame: shows what was cut under the pointer, unless a pane had more to say there.
void show_cut_text(const Context& ui);

bool shows_tooltip();

}  // namespace shadestep::ui
