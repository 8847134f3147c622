// The window's model with no window, on a real device, with a clock that the test owns.

#pragma once

#include <string>

#include "ui/editor/problems.h"
#include "ui/gallery/gallery.h"
#include "ui/shell/features.h"

namespace shadestep::test {

class DrivenModel {
 public:
  // On the first example, or on a file.
  explicit DrivenModel(const std::string& path = "");

  // The question about unsaved edits.
  bool asks_to_save() const {
    const auto* dialog = std::get_if<ui::ButtonDialog>(&model_.dialog());
    return dialog != nullptr && dialog->title == "Save your edits?";
  }

  // These return once all that follows from them is done.
  void apply(const ui::Command& command);
  void press(ui::Chord chord);
  // It also moves the clock on by a second, so that the model looks at the disk.
  void settle();
  // One second and one update, with no waiting.
  void tick() { model_.update(++now_); }

  ui::Model& operator*() { return model_; }
  ui::Model* operator->() { return &model_; }

 private:
  ui::Model model_;
  double now_ = 0;
};

}  // namespace shadestep::test
