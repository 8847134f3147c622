// Whichever dialog the view asks for.

#pragma once

#include "ui/editor/file_picker.h"
#include "ui/model/frame.h"
#include "ui/shell/palette_dialog.h"

namespace shadestep::ui {

class Dialogs {
 public:
  void draw(const Frame& frame);

 private:
  void pick_file(const Frame& frame);

  FilePicker picker_;
  PaletteDialog palette_;
};

}  // namespace shadestep::ui
