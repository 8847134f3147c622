// All that the window shows: which panel lies where, and who gets the keys.

#pragma once

#include <span>
#include <vector>

#include "ui/gallery/gallery_menu.h"
#include "ui/lessons/lesson_pane.h"
#include "ui/preview/preview_panel.h"
#include "ui/shell/code_panel.h"
#include "ui/shell/copying.h"
#include "ui/shell/dialogs.h"
#include "ui/shell/settings.h"
#include "ui/shell/side_panel.h"
#include "ui/steps/list_panel.h"
#include "ui/steps/steps_panel.h"

namespace shadestep::ui {

class Screen {
 public:
  // Applies the keys that are shortcuts, and returns the others, which are for the panels.
  std::vector<Keystroke> take_shortcuts(Model& model, std::span<const Keystroke> keys);
  void draw(const Frame& frame);
  // What a file that is dropped now is for, as LoadInput::resource.
  std::string drop_target() const { return side_.inputs().resource_under_pointer(); }
  Splits& splits() { return splits_; }

 private:
  void draw_panes(const Frame& frame, Rect area);

  Splits splits_;
  StepsPanel steps_;
  CodePanel code_{splits_.output};
  ListPanel list_;
  PreviewPanel preview_;
  SidePanel side_;
  LessonPane lesson_;
  GalleryMenu gallery_;
  Dialogs dialogs_;
  Copying copying_;
  Rect code_area_;
  bool shortcut_typed_ = false;  // The last key was a shortcut, so its character is not text.
};

}  // namespace shadestep::ui
