// The controls above the preview: which output, and how it is shown.

#pragma once

#include "ui/panels/frame.h"
#include "ui/widgets/picture_box.h"

namespace shadestep::ui {

// Opens the choice of channels, range and layer. `view` is what the lens now makes of the texture.
void lens_button(const Context& ui, Rect opener, const Texture& texture, const PictureView& view,
                 Lens& lens);
void draw_lens_tools(const Frame& frame, Rect tools, const Rendered& rendered, Zoom& zoom);

}  // namespace shadestep::ui
