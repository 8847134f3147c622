// What floats beside the caret: the list of completions, what a call takes, and the field for a
// new name. They stay inside the editor.

#pragma once

#include "ui/model/window.h"
#include "ui/text/text_buffer.h"

namespace shadestep::ui {

class CaretPopups {
 public:
  // While a name is being typed, the keys are not the editor's.
  void read_keys(const Window& window);
  // `view` is the editor's text, and `caret` is in it.
  void draw(const Window& window, Rect view, Rect caret);

 private:
  void draw_rename(const Window& window, Rect view, Rect caret);

  TextBuffer name_;
  Watch<uint64_t> opening_;
  Watch<std::optional<size_t>> row_;
};

}  // namespace shadestep::ui
