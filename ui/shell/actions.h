// What the menus offer and the keys do, as one table.

#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "ui/model/model.h"
#include "ui/platform/keys.h"

namespace shadestep::ui {

struct Action {
  std::string_view menu;
  std::string name;
  Chord chord;
  std::function<Command(const Model&)> command;
  std::function<bool(const Model&)> checked;  // None if it is no switch.
  bool starts_group = false;
};

// In the order of the menus.
std::span<const Action> all_actions();
// While the user types, keys that edit text belong to the editor.
const Action* action_for(Chord chord, bool typing);
const Action& action_named(std::string_view name);
Command use_device(const Model& model, const DeviceInfo& device);

// "Play (Space)", for the tooltip of a control that does the same.
std::string hint_for(std::string_view name);

}  // namespace shadestep::ui
