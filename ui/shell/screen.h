// All that the window shows: which panel lies where, and who gets the keys.

#pragma once

#include <span>
#include <vector>

#include "ui/gallery/gallery_menu.h"
#include "ui/shell/dialogs.h"
#include "ui/shell/docks.h"
#include "ui/shell/settings.h"

namespace shadestep::ui {

class Screen {
 public:
  // Applies the keys that are shortcuts, and returns the others, which are for the panels.
  std::vector<Keystroke> take_shortcuts(Model& model, std::span<const Keystroke> keys);
  void draw(const Window& window);
  Splits& splits() { return splits_; }

 private:
  void draw_panes(const Window& window, Rect area);

  Splits splits_;
  GalleryMenu gallery_;
  Dialogs dialogs_;
  Docks docks_;
  Rect code_area_;
  bool shortcut_typed_ = false;  // The last key was a shortcut, so its character is not text.
};

}  // namespace shadestep::ui
