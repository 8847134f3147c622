// The debugger's actions, for the menu, the keys and its toolbar.

#pragma once

#include <span>
#include <string>
#include <string_view>

#include "ui/debugger/debug_commands.h"
#include "ui/platform/keys.h"

namespace shadestep::ui {

struct DebugAction {
  std::string_view name;
  Chord chord;
  DebugCommand command;
  std::string_view button;  // Its label in the toolbar, if it is there.

  std::string hint() const { return std::string(name) + " (" + chord_name(chord) + ")"; }
};

std::span<const DebugAction> debug_actions();

}  // namespace shadestep::ui
