// A small editor for a text that the user brings to the lab.

#pragma once

#include <string>

#include "ui/editor/editor_view.h"
#include "ui/layout/lab.h"

namespace shadestep::ui::layouts {

class PasteBox {
 public:
  explicit PasteBox(std::string LayoutChoices::* text) : text_(text) {}

  // It takes Paste and Clear off the right of `tools`. `hint` is shown while it is empty.
  void draw(const LabFrame& lab, Rect area, Rect& tools, std::string_view hint);

 private:
  std::string LayoutChoices::* text_;
  TextBuffer buffer_;
  EditorView editor_;
  bool focused_ = false;
};

}  // namespace shadestep::ui::layouts
