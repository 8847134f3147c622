// Draws whichever dialog is open.

#pragma once

#include "ui/model/window.h"
#include "ui/shell/file_picker.h"

namespace shadestep::ui {

class Dialogs {
 public:
  void draw(const Window& window);

 private:
  void pick_file(const Window& window, const FileDialog& dialog);
  void pick_entry(const Window& window, const ListDialog& dialog);

  uint64_t serial_ = 0;
  FilePicker picker_;
  TextBuffer query_;
  size_t row_ = 0;
};

}  // namespace shadestep::ui
