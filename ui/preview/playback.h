// The preview's hold on the scene: the clock, the camera and the mouse.

#pragma once

#include "ui/model/window.h"
#include "ui/preview/preview.h"
#include "ui/widgets/picture_box.h"

namespace shadestep::ui {

// Whether the picture changes with time.
bool moves(const Preview& preview, const Rendered& rendered);
// Takes a strip off the bottom of `area`, if it does.
void draw_playback(const Window& window, Rect& area, const Rendered& rendered);
// Dragging on the picture orbits the camera, or moves the shader's mouse.
void steer_scene(const Window& window, const PictureTouch& touched);

}  // namespace shadestep::ui
