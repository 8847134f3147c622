// Everything that the user can do to a text, as values.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ui/platform/keys.h"
#include "ui/text/text_buffer.h"

namespace shadestep::ui {

struct TextEdit {
  enum class Action : uint8_t {
    // Motions. With `extend` they select, and with `erase` they delete what they pass.
    left,
    right,
    word_left,
    word_right,
    up,
    down,
    page_up,
    page_down,
    line_start,
    line_end,
    text_start,
    text_end,
    select,  // From span.begin to span.end, where the caret goes.
    select_all,
    type,   // `text`, as a key gives it.
    paste,  // `text`, with its line breaks made the buffer's.
    new_line,
    indent,
    outdent,
    toggle_comment,
    replace,       // Each of `spans`, which are in order, by `text`. The caret stays on its text.
    replace_next,  // The selection by `text`, if it is `sought`. Then it selects the next.
    replace_all,   // Each `sought` by `text`.
    undo,
    redo,
  };

  Action action = Action::type;
  bool extend = false;
  bool erase = false;
  Span span;
  std::string text;
  std::vector<Span> spans;
  std::string sought;

  bool changes_text() const { return erase || action > Action::select_all; }
};

void apply_edit(TextBuffer& buffer, const TextEdit& edit);

// Empty for a key that means nothing in a text. The clipboard's keys are the widget's.
std::optional<TextEdit> edit_for(const Keystroke& stroke);

}  // namespace shadestep::ui
