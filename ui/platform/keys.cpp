#include "ui/platform/keys.h"

#include <array>
#include <string_view>

namespace shadestep::ui {
namespace {

constexpr std::array<std::string_view, 14> names_from_escape{
    "Esc",  "Enter", "Tab", "Backspace", "Insert",    "Delete", "Right",
    "Left", "Down",  "Up",  "Page Up",   "Page Down", "Home",   "End"};

std::string key_name(Key key) {
  const int code = static_cast<int>(key);
  if (key >= Key::f1) {
    return "F" + std::to_string(code - static_cast<int>(Key::f1) + 1);
  }
  if (key >= Key::escape) {
    return std::string(names_from_escape.at(code - static_cast<int>(Key::escape)));
  }
  return key == Key::space ? "Space" : std::string(1, static_cast<char>(code));
}

}  // namespace

std::string chord_name(Chord chord) {
  if (chord.key == Key::none) {
    return "";
  }
  return std::string(chord.ctrl ? "Ctrl+" : "") + (chord.alt ? "Alt+" : "") +
         (chord.shift ? "Shift+" : "") + key_name(chord.key);
}

}  // namespace shadestep::ui
