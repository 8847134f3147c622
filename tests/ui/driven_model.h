// The window's model with no window, on a real device, with a clock that the test owns.

#pragma once

#include <string>

#include "ui/model/model.h"
#include "ui/platform/keys.h"

namespace shadestep::test {

class DrivenModel {
 public:
  // On the first example, or on a file.
  explicit DrivenModel(const std::string& path = "");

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
