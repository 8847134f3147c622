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
  // The same, with a second field for what is to replace it.
  void open_to_replace(const TextBuffer& text);
  void close() { open_ = has_keyboard_ = false; }
  bool is_open() const { return open_; }
  bool has_keyboard() const { return has_keyboard_; }
  void release_keyboard() { has_keyboard_ = false; }

  // These add the edits that select the match to show, or replace it.
  void press(const Keystroke& stroke, const TextBuffer& text, std::vector<TextEdit>& edits);
  void step(const TextBuffer& text, bool forward, std::vector<TextEdit>& edits);
  void replace_all(std::vector<TextEdit>& edits) const;
  // Takes its strip off the top of `area`. Returns whether it was clicked.
  bool draw(const Context& ui, Rect& area, const TextBuffer& text, bool focused,
            std::vector<TextEdit>& edits);

  // In order. None while it is closed.
  std::span<const Span> matches(const TextBuffer& text);

 private:
  void select_from(const TextBuffer& text, uint32_t offset, bool forward,
                   std::vector<TextEdit>& edits);
  TextEdit replacing(TextEdit::Action action) const;
  bool draw_replacement(const Context& ui, Rect& area, bool focused, std::vector<TextEdit>& edits);

  TextBuffer query_;
  TextBuffer replacement_;
  bool replaces_ = false;
  bool in_replacement_ = false;  // Of the two fields, that one has the keyboard.
  bool open_ = false;
  bool has_keyboard_ = false;
  std::vector<Span> matches_;
  std::string searched_text_;
  std::string searched_for_;
  bool searched_exactly_ = false;
};

}  // namespace shadestep::ui
