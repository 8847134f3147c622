// Words on the screen. None of these treats its text as a format or as an ImGui label.

#pragma once

#include <string_view>

#include "ui/widgets/context.h"

namespace shadestep::ui {

enum class Align : uint8_t { left, centre, right };

// Of a line of prose.
float line_height(const Context& ui);
float text_width(const Font& font, std::string_view text);
// One line, centred from top to bottom and cut short with an ellipsis. Returns its width.
float draw_text(const Font& font, Rect box, ImU32 colour, std::string_view text,
                Align align = Align::left);
// The same for a path such as `lights[0].colour`, which loses its start and not its end.
void draw_path(const Font& font, Rect box, ImU32 colour, std::string_view path);

// Wrapped prose, in which `backticks` mark code. Returns its height; a colour of 0 only measures.
float draw_prose(const Context& ui, ImVec2 corner, float width, ImU32 colour,
                 std::string_view text);
// Takes the height that the prose needs, and at least `least`, off the top or foot of the area.
Rect cut_top_for(const Context& ui, Rect& area, float width, std::string_view text, float least);
Rect cut_bottom_for(const Context& ui, Rect& area, float width, std::string_view text, float least);
// Wrapped, and centred from top to bottom.
void draw_prose_in(const Context& ui, Rect box, ImU32 colour, std::string_view text);
// The same on one line.
void draw_prose_line(const Context& ui, Rect box, ImU32 colour, std::string_view text);

// These go where Dear ImGui's cursor is, and move it on.
void label(const Font& font, ImU32 colour, std::string_view text);
void prose(const Context& ui, ImU32 colour, std::string_view text, float width = 0);

// At the pointer, unless that rests. `title` may be empty.
void tooltip(const Context& ui, std::string_view title, std::string_view text = "");
// The same, while the pointer is on the last item.
void item_tooltip(const Context& ui, std::string_view title, std::string_view text = "");

// What a pane says in place of being blank.
void empty_state(const Context& ui, Rect area, std::string_view title, std::string_view detail);

// Any text that ends in an ellipsis can be read whole by pointing at it. This is for whoever draws
// only a part of `whole` in the box.
void note_cut_text(Rect box, std::string_view whole);
// At the end of a frame: shows what was cut under the pointer, unless a pane had more to say there.
void show_cut_text(const Context& ui);

bool shows_tooltip();

}  // namespace shadestep::ui
