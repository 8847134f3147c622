// The menus, made from the table of actions.

#pragma once

#include "ui/gallery/gallery_menu.h"
#include "ui/model/frame.h"

namespace shadestep::ui {

// Takes what it needs off the left of `bar`, and leaves at least `reserved` pixels.
void draw_menu_bar(const Frame& frame, Rect& bar, float reserved, GalleryMenu& gallery);

// The items of one menu, into the popup that is open.
void menu_items(const Frame& frame, std::string_view menu);

}  // namespace shadestep::ui
