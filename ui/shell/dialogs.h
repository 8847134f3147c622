// Draws whichever dialog is open.

#pragma once

#include "ui/model/frame.h"
#include "ui/shell/file_picker.h"

namespace shadestep::ui {

class Dialogs {
 public:
  void draw(const Frame& frame);

 private:
  void pick_file(const Frame& frame, const FileDialog& dialog);
  void pick_entry(const Frame& frame, const ListDialog& dialog);

  uint64_t serial_ = 0;
  FilePicker picker_;
  TextBuffer query_;
  size_t row_ = 0;
};

}  // namespace shadestep::ui
