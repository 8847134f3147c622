// All that the window shows, and who gets the keys.

#pragma once

#include <span>
#include <vector>

#include "ui/gallery/gallery_menu.h"
#include "ui/shell/dialogs.h"
#include "ui/shell/docks.h"
#include "ui/widgets/focus.h"

namespace shadestep::ui {

class Screen {
 public:
  // Applies the keys that are shortcuts or move the focus, and returns the others, for the panels.
  std::vector<Keystroke> take_shortcuts(Model& model, std::span<const Keystroke> keys);
  void draw(const Window& window);
  Focus& focus() { return focus_; }

 private:
  bool pane_takes(const Model& model, Chord chord) const;
  bool focus_takes(Model& model, const Keystroke& stroke);
  bool take(Model& model, const Keystroke& stroke);

  GalleryMenu gallery_;
  Dialogs dialogs_;
  Docks docks_;
  Focus focus_;
  Watch<uint64_t> dialog_;
  bool shortcut_typed_ = false;  // The last key was a shortcut, so its character is not text.
};

}  // namespace shadestep::ui
