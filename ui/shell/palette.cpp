#include "ui/shell/palette.h"

#include <iterator>

#include "ui/frame/calls.h"
#include "ui/preview/preview.h"
#include "ui/shell/features.h"
#include "ui/steps/entries.h"

namespace shadestep::ui {

std::vector<ListEntry> search_palette(const Model& model, std::string_view query) {
  std::vector<ListEntry> entries;
  for (const Action& action : registry().all<Action>()) {
    entries.push_back(
        {menu_title(action.menu), action.name, chord_name(action.chord), action.command(model)});
  }
  for (const Step& step : model.get<Steps>().all()) {
    entries.push_back({"Go to step", step.name, "", GoToStep{step.name}});
  }
  std::ranges::move(entries_for_calls(model), std::back_inserter(entries));
  for (const ListEntry& pass : search_foreign_passes(model, "")) {
    entries.push_back({"Add a pass", pass.name, "", pass.command});
  }
  for (const auto& [name, stage] : entry_choices(model)) {
    entries.push_back(stage ? ListEntry{"Entry point", name, "", SetEntry{name}}
                            : ListEntry{"Call a function", name, "", CallFunction{name}});
  }
  if (const std::optional<Rendered>& rendered = model.get<Preview>().rendered()) {
    for (const DeviceInfo& device : rendered->devices) {
      entries.push_back({"Device", device.name, "", use_device(model, device)});
    }
  }
  for (const std::filesystem::path path : model.get<Files>().recent_files()) {
    entries.push_back({"Open recent", path.filename(), "", OpenShader{path}, path.parent_path()});
  }
  return matching(std::move(entries), query);
}

Command use_device(const Model& model, const DeviceInfo& device) {
  Machine machine = model.get<Steps>().machine;
  machine.runner.device = std::to_string(device.index);
  return assign(&Steps::machine, std::move(machine));
}

}  // namespace shadestep::ui
