// A list to choose from by typing a few words: the command palette, and dialogs like it.

#pragma once

#include "ui/model/frame.h"
#include "ui/shell/palette.h"

namespace shadestep::ui {

struct PaletteQuestion {
  std::string_view title;
  const char* placeholder = "";
  std::vector<PaletteEntry> (*search)(const Model& model, std::string_view query) = nullptr;
  ImVec2 size;  // In units of layout.
};

class PaletteDialog {
 public:
  void draw(const Frame& frame, const PaletteQuestion& question);

 private:
  TextBuffer query_;
  size_t row_ = 0;
};

}  // namespace shadestep::ui
