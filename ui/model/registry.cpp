#include "ui/model/registry.h"

#include <algorithm>
#include <stdexcept>

namespace shadestep::ui {

void Registry::add_actions(std::string_view menu, int rank, std::vector<Action> actions) {
  for (Action& action : actions) {
    action.menu = menu;
    action.rank = rank;
    add(std::move(action));
  }
}

const Action& Registry::action(std::string_view name) const {
  const auto found = std::ranges::find(all<Action>(), name, &Action::name);
  if (found == all<Action>().end()) {
    throw std::logic_error("there is no action called " + std::string(name));
  }
  return *found;
}

Action always(std::string name, Chord chord, const Command& command) {
  return {std::move(name), chord, [command](const Model&) { return command; }};
}

}  // namespace shadestep::ui
