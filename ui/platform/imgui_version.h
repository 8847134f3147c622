// Everything that differs between Dear ImGui 1.86 and later versions.

#pragma once

#include <imgui.h>

#include <array>
#include <optional>

struct GLFWwindow;

namespace shadestep::ui {

struct Pointer {
  ImVec2 position{-FLT_MAX, -FLT_MAX};
  std::array<bool, 3> buttons{};
  float wheel = 0;
};

// What the keyboard's focus asks of one frame's input.
struct Steering {
  std::optional<Pointer> pointer;  // In place of the mouse, unless that is used.
  bool holds_input = false;        // Later keys wait until the last has had its effect.
};

// In GLFW's numbers.
struct KeyEvent {
  int place = 0;
  int labelled = 0;  // The key that has the same label on a US keyboard.
  int scancode = 0;
  int action = 0;
  int modifiers = 0;
};

// Makes each frame take all the input given so far. InputQueue spreads it over frames itself.
void take_input_at_once();
void send_key(GLFWwindow* window, const KeyEvent& event);
// Call it after the GLFW backend has started the frame.
void set_pointer(const Pointer& pointer);
// An idle window draws no frames, so nothing may take time to appear. Call it in every frame.
void finish_fades();
// Call it in each frame in which a text field of our own has the focus. Keys that edit text are
// then not shortcuts.
void claim_keyboard();
void use_freetype(ImFontAtlas& atlas);
void push_font(ImFont* font, float size);
// A scrolling region with the style's window padding, or with none.
bool begin_child(const char* id, ImVec2 size, bool padded, ImGuiWindowFlags flags = 0);

}  // namespace shadestep::ui
