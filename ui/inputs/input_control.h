// Draws one row of the Inputs pane, and sends what the user does to it as a new scene.

#pragma once

#include "ui/inputs/input_row.h"
#include "ui/model/window.h"

namespace shadestep::ui {

// For a row that has a value. `thumbnail` is that of its texture, if it has one.
void draw_input_row(const Window& window, Rect box, const InputRow& row,
                    const std::shared_ptr<const Picture>& thumbnail = nullptr);
// The button that asks for a file, off the right of `box`, if the row takes one.
void draw_file_button(const Window& window, Rect& box, const InputRow& row);

// Returns whether the text changed, or with the flag for that, whether Enter was pressed.
bool draw_words_field(const Context& ui, Rect box, const char* placeholder, std::string& text,
                      ImGuiInputTextFlags flags = 0);
// Ctrl+V on the row, and a menu on the right button.
void offer_paste(const Window& window, Rect box, const InputRow& row);

}  // namespace shadestep::ui
