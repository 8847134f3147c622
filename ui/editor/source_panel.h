// The user's own text, in an editor.

#pragma once

#include "ui/editor/caret_popups.h"
#include "ui/editor/editor_view.h"
#include "ui/model/window.h"

namespace shadestep::ui {

// What a later feature shows beside each line of the file on show.
struct EditorMargin {
  LineMargin (*make)(const Window& window);
};

class SourcePanel {
 public:
  void draw(const Window& window, Rect area, Rect tools);

 private:
  EditorView editor_;
  CaretPopups popups_;
  std::vector<Diagnostic> underlined_;
  Watch<uint64_t> selection_;
  Watch<std::pair<uint64_t, std::string>> file_;
};

}  // namespace shadestep::ui
