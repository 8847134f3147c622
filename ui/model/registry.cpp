#include "ui/model/registry.h"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace shadestep::ui {

const char* menu_title(Menu menu) {
  constexpr std::array titles{"File",
                              "Edit",
                              "Examples",
                              "Lessons",
                              "In a lesson",
                              "Frame",
                              "Steps",
                              "Run",
                              "Debug",
                              "View",
                              "In the tree",
                              "In the graph",
                              "In the workgroup",
                              "In the layout lab",
                              "Help",
                              "Changed on disk"};
  return titles.at(static_cast<size_t>(menu));
}

void Registry::add_actions(Menu menu, int rank, std::vector<Action> actions) {
  for (Action& action : actions) {
    action.menu = menu;
    action.rank = rank;
    add(std::move(action));
  }
}

const Action& Registry::action(ActionId id) const {
  const std::string_view name = id.name;
  const auto found = std::ranges::find(all<Action>(), name, &Action::name);
  if (found == all<Action>().end()) {
    throw std::logic_error("there is no action called " + std::string(name));
  }
  return *found;
}

const Action& Registry::action(PaneId pane) const {
  return action(ActionId{std::string(pane.name).c_str()});
}

Action always(std::string name, Chord chord, const Command& command) {
  return {std::move(name), chord, [command](const Model&) { return command; }};
}

}  // namespace shadestep::ui
