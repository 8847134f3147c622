// Buttons and choices in the window's own style.

#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "ui/widgets/icons.h"

namespace shadestep::ui {

struct Touch {
  bool hovered = false;
  bool held = false;
  bool clicked = false;
};

// Whether the key went down in this frame, with no Ctrl or Alt.
bool pressed(const Context& ui, Key key);

// Makes an area an item that the pointer can press. It draws nothing. The keyboard reaches it too,
// by moving the pointer there.
Touch touch(const char* id, Rect box);
// For one in which the place matters, such as a chart. An arrow key moves the pointer by `step`.
Touch touch_area(const char* id, Rect box, ImVec2 step);
// For a track or a grip. An arrow key drags it from `knob` by `step`.
Touch touch_handle(const char* id, Rect box, ImVec2 knob, ImVec2 step);
// Lets the keyboard reach one of Dear ImGui's own widgets. Call it straight after that.
void reach_last_item();
// Takes room for an item where Dear ImGui's cursor is.
Rect next_box(ImVec2 size);
// Moves the cursor so that the next control is at the left of a taller box, half way down.
void place_control(Rect box);

// The hint is shown on hover, and is the button's id.
bool icon_button(const Context& ui, Rect box, Icon icon, const std::string& hint, bool on = false);
// At the cursor. The primary button is the one that Enter would choose.
bool button(const Context& ui, const char* text, bool primary = false);
// Between controls at the cursor: stays on the line if `width` more pixels fit there.
void same_line_if_room(float width);
float button_width(std::string_view text);

float badge_width(const Context& ui, std::string_view text);
void draw_badge(const Context& ui, Rect box, ImU32 colour, std::string_view text);

// A row of choices of which one is lit, at the left of `box`. Returns the one that was clicked.
float segments_width(const Context& ui, std::span<const std::string_view> names);
std::optional<size_t> segments(const Context& ui, Rect box, std::span<const std::string_view> names,
                               size_t current);

// A closed list at the cursor. If it returns true, add `choice`s and call ImGui::EndPopup.
bool begin_dropdown(const Context& ui, const char* id, std::string_view shown, float width);
// The same, in the middle of a taller box.
bool begin_dropdown(const Context& ui, const char* id, Rect box, std::string_view shown);
bool choice(const Context& ui, std::string_view text, bool chosen, std::string_view detail = "");
bool menu_item(const std::string& text, Chord chord, bool checked = false);

}  // namespace shadestep::ui
