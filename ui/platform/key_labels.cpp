#include "ui/platform/key_labels.h"

#include <algorithm>
#include <array>

namespace shadestep::ui {
namespace {

// GLFW gives only a key's first label. These are the second ones, typed with Shift, on the layouts
// that give these signs no key of their own: German and its kin, and French.
constexpr std::array<std::pair<char, char>, 4> shifted_signs{
    {{'7', '/'}, {'0', '='}, {':', '/'}, {';', '.'}}};

// The key whose label is this text, if that is in ASCII.
Key key_saying(std::string_view label) {
  if (label.size() != 1) {
    return Key::none;
  }
  const char sign = label[0];
  return letter(sign >= 'a' && sign <= 'z' ? static_cast<char>(sign - 'a' + 'A') : sign);
}

bool is_digit_key(Key key) { return key >= letter('0') && key <= letter('9'); }
bool is_letter_key(Key key) { return key >= letter('A') && key <= letter('Z'); }

bool has_key(const KeyLabels& labels, const std::function<bool(Key)>& wanted) {
  return std::ranges::any_of(std::string_view("ABCDEFGHIJKLMNOPQRSTUVWXYZ1234567890-=[]\\;',./`"),
                             [&](char place) { return wanted(key_saying(labels(letter(place)))); });
}

}  // namespace

Chord as_labelled(Chord by_place, const KeyLabels& labels) {
  if (by_place.key <= Key::space || by_place.key >= Key::escape ||
      !has_key(labels, is_letter_key)) {
    return by_place;
  }
  Chord chord = by_place;
  chord.key = key_saying(labels(by_place.key));
  // French has its digits on Shift. They answer without it too, where the sign means nothing.
  if (is_digit_key(by_place.key) && !is_digit_key(chord.key) && !is_letter_key(chord.key)) {
    const bool scales_text =
        chord.ctrl && !chord.shift &&
        (chord.key == letter('-') || chord.key == letter('+') || chord.key == letter('='));
    return scales_text ? chord
                       : Chord{by_place.key, chord.ctrl, chord.shift && !chord.ctrl, chord.alt};
  }
  // Shift and a digit, with no Ctrl, are shortcuts of their own.
  if (chord.shift && (chord.ctrl || !is_digit_key(chord.key))) {
    for (const auto& [first, second] : shifted_signs) {
      const Key sign = letter(second);
      if (chord.key == letter(first) && !has_key(labels, [&](Key key) { return key == sign; })) {
        return {sign, chord.ctrl, false, chord.alt};
      }
    }
  }
  return chord;
}

}  // namespace shadestep::ui
