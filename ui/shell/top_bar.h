// The menus, and the choices of entry point, target and device.

#pragma once

#include "ui/gallery/gallery_menu.h"

namespace shadestep::ui {

void draw_top_bar(const Frame& frame, Rect bar, GalleryMenu& gallery);

}  // namespace shadestep::ui
