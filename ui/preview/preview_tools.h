// The controls above the preview: which output, and how it is shown.

#pragma once

#include "ui/model/window.h"
#include "ui/preview/preview.h"
#include "ui/widgets/picture_box.h"

namespace shadestep::ui {

// Opens the choice of channels, range and layer. `view` is what the output view now makes of the
// texture.
void output_view_button(const Context& ui, Rect opener, const Texture& texture,
                        const PictureView& view, OutputView& output_view);
void draw_output_tools(const Window& window, Rect tools, const Rendered& rendered, Zoom& zoom);

}  // namespace shadestep::ui
