// The menus, and the choices of entry point, target and device.

#pragma once

#include "ui/gallery/gallery_menu.h"
#include "ui/model/window.h"

namespace shadestep::ui {

// The items of one menu, into the popup that is open.
void menu_items(const Window& window, Menu menu);

void draw_top_bar(const Window& window, Rect bar, GalleryMenu& gallery);

}  // namespace shadestep::ui
