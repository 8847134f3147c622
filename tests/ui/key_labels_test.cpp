#include "ui/platform/key_labels.h"
#include "ui/shell/features.h"

#include <doctest/doctest.h>

namespace shadestep::ui {
namespace {

// A layout lists what these keys of a US keyboard say on it. `?` is a label outside ASCII.
constexpr std::string_view us_keys = R"(1234567890-=qwertyuiop[]asdfghjkl;'\zxcvbnm,./)";
constexpr std::string_view german = R"(1234567890??qwertzuiop?+asdfghjkl??#yxcvbnm,.-)";
constexpr std::string_view dvorak = R"(1234567890[]',.pyfgcrl/=aoeuidhtns-\;qjkxbmwvz)";
constexpr std::string_view french = R"(&?"'(-?_??)=azertyuiop^$qsdfghjklm?*wxcvbn,;:!)";
constexpr std::string_view russian = R"(1234567890-=???????????????????????\?????????.)";

// The action of Ctrl and the key that has this place.
std::string with_ctrl(std::string_view layout, char place, bool shift = false) {
  const auto labels = [&](Key key) -> std::string_view {
    const size_t at = us_keys.find(static_cast<char>(std::tolower(static_cast<int>(key))));
    return at == std::string_view::npos || layout.at(at) == '?' ? "é" : layout.substr(at, 1);
  };
  const Action* action = action_for(as_labelled({letter(place), true, shift}, labels), false);
  return action != nullptr ? action->name : "";
}

TEST_CASE("keys: a shortcut goes by the key's label") {
  CHECK(with_ctrl(us_keys, '/') == "Comment or uncomment");
  CHECK(with_ctrl(us_keys, '7', true) == "");

  CHECK(with_ctrl(german, '/') == "Smaller text");
  CHECK(with_ctrl(german, ']') == "Larger text");
  CHECK(with_ctrl(german, '-') == "");
  CHECK(with_ctrl(german, 'Y') == "Undo");
  CHECK(with_ctrl(german, '7', true) == "Comment or uncomment");

  CHECK(with_ctrl(dvorak, 'Q') == "");
  CHECK(with_ctrl(dvorak, 'X') == "Quit");
  CHECK(with_ctrl(dvorak, '[') == "Comment or uncomment");
  CHECK(with_ctrl(dvorak, 'E') == "Cancel");

  CHECK(with_ctrl(french, 'Q') == "Select all");
  CHECK(with_ctrl(french, '2') == "Source");
  CHECK(with_ctrl(french, '6') == "Smaller text");
  CHECK(with_ctrl(french, '6', true) == "Discard lab");
  CHECK(with_ctrl(french, '.', true) == "Comment or uncomment");

  CHECK(with_ctrl(russian, 'S') == "Save");
  CHECK(with_ctrl(russian, '/') == "Comment or uncomment");
}

}  // namespace
}  // namespace shadestep::ui
