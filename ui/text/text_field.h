// One line of editable text, and the clipboard.

#pragma once

#include <optional>

#include "ui/text/editing.h"
#include "ui/widgets/context.h"

namespace shadestep::ui {

// The edit for any key in a text, the clipboard's too. Copying happens here.
std::optional<TextEdit> edit_with_clipboard(const Keystroke& stroke, const TextBuffer& buffer);

// Applies a key to a text of one line. Returns whether the text changed.
bool press_in_field(TextBuffer& field, const Keystroke& stroke);
// Returns whether it was clicked, which also places the caret.
bool draw_field(const Context& ui, Rect box, TextBuffer& field, const char* placeholder,
                bool active);

}  // namespace shadestep::ui
