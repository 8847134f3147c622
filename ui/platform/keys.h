// What the keyboard says, as plain values.

#pragma once

#include <cstdint>
#include <string>

namespace shadestep::ui {

// Numbered as GLFW does. A key that prints is its upper-case character: see `letter`.
enum class Key : uint16_t {
  none = 0,
  space = ' ',
  escape = 256,
  enter,
  tab,
  backspace,
  insert,
  delete_,
  right,
  left,
  down,
  up,
  page_up,
  page_down,
  home,
  end,
  f1 = 290,
  f2,
  f3,
  f4,
  f5,
  f6,
  f7,
  f8,
  f9,
  f10,
  f11,
  f12,
};

constexpr Key letter(char upper_case) { return static_cast<Key>(upper_case); }

struct Chord {
  Key key = Key::none;
  bool ctrl = false;
  bool shift = false;
  bool alt = false;

  bool operator==(const Chord&) const = default;
};

// As menus show it: `Ctrl+Shift+S`.
std::string chord_name(Chord chord);

// A key that went down or repeated, or a character that was typed. Typing `a` gives one of each.
struct Keystroke {
  Chord chord;
  char32_t character = 0;
};

}  // namespace shadestep::ui
