// The search field of the editor, and of generated text.

#pragma once

#include <vector>

#include "ui/text/editing.h"
#include "ui/widgets/context.h"

namespace shadestep::ui {

class FindBar {
 public:
  // Starts from the selected text, if there is some.
  void open(const TextBuffer& text);
  void close() { open_ = has_keyboard_ = false; }
  bool is_open() const { return open_; }
  bool has_keyboard() const { return has_keyboard_; }
  void release_keyboard() { has_keyboard_ = false; }

  // These add the edit that selects the match to show.
  void press(const Keystroke& stroke, const TextBuffer& text, std::vector<TextEdit>& edits);
  void step(const TextBuffer& text, bool forward, std::vector<TextEdit>& edits);
  // Takes its strip off the top of `area`. Returns whether it was clicked.
  bool draw(const Context& ui, Rect& area, const TextBuffer& text, bool focused,
            std::vector<TextEdit>& edits);

  // In order. None while it is closed.
  std::span<const Span> matches(const TextBuffer& text);

 private:
  void select_from(const TextBuffer& text, uint32_t offset, bool forward,
                   std::vector<TextEdit>& edits);

  TextBuffer query_;
  bool open_ = false;
  bool has_keyboard_ = false;
  std::vector<Span> matches_;
  std::string searched_text_;
  std::string searched_for_;
};

}  // namespace shadestep::ui
