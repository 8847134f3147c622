#include "ui/shell/palette.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <sstream>

#include "compiler/pipeline/pipeline.h"
#include "ui/editor/motion.h"
#include "ui/shell/actions.h"
#include "ui/widgets/search.h"

namespace shadestep::ui {
namespace {

using Entries = std::vector<PaletteEntry>;

// Each is in the group of the targets that have it.
Entries foreign_passes(const State& state) {
  Entries entries;
  for (const PipelineEntry& entry : all_passes()) {
    const std::string name(entry.pass.name);
    if (entry.serves(state.target()) || std::ranges::count(state.lowering.with, name) > 0) {
      continue;
    }
    entries.push_back(
        {entry.target_names(), name, "", SwitchPass{name, true}, std::string(entry.pass.summary)});
  }
  return entries;
}

Entries all_entries(const Model& model) {
  Entries entries;
  for (const Action& action : all_actions()) {
    entries.push_back(
        {std::string(action.menu), action.name, chord_name(action.chord), action.command(model)});
  }
  for (const Step& stop : model.results().steps) {
    entries.push_back({"Go to step", stop.name, "", GoToStep{stop.name}});
  }
  for (const PaletteEntry& pass : foreign_passes(model.state())) {
    entries.push_back({"Add a pass", pass.name, "", pass.command});
  }
  if (const Lowered* lowered = model.lowered()) {
    const Program& program = lowered->text->checked.program;
    for (const Function entry : program.entry_points()) {
      const std::string name(program.name(entry));
      entries.push_back({"Entry point", name, "", SetEntry{name}});
    }
  }
  if (const std::optional<Rendered>& rendered = model.results().rendered) {
    for (const DeviceInfo& device : rendered->devices) {
      entries.push_back({"Device", device.name, "", use_device(model, device)});
    }
  }
  for (const std::filesystem::path path : model.recent_files()) {
    entries.push_back({"Open recent", path.filename(), "", OpenShader{path}, path.parent_path()});
  }
  return entries;
}

Entries matching(Entries entries, std::string_view query) {
  const std::string wanted = lower_case(query);
  std::istringstream words(wanted);
  for (std::string word; words >> word;) {
    std::erase_if(entries, [&](const PaletteEntry& entry) {
      return lower_case(entry.group + " " + entry.name).find(word) == std::string::npos;
    });
  }
  std::ranges::stable_partition(entries, [&](const PaletteEntry& entry) {
    return lower_case(entry.name).starts_with(wanted);
  });
  return entries;
}

}  // namespace

Entries search_palette(const Model& model, std::string_view query) {
  return matching(all_entries(model), query);
}

Entries search_foreign_passes(const Model& model, std::string_view query) {
  return matching(foreign_passes(model.state()), query);
}

Entries search_lines(const Model& model, std::string_view query) {
  uint32_t number = 0;
  if (std::from_chars(query.data(), query.data() + query.size(), number).ec != std::errc()) {
    return {};
  }
  const Workspace& workspace = model.workspace();
  const CodeText& code = workspace.document().buffer().code();
  number = std::clamp(number, 1U, code.line_count());
  const Span line = code.line(number - 1);
  const uint32_t start = indentation_end(code.text(), line);
  const uint32_t place = workspace.source()->files()[workspace.current()].span.begin + start;
  return {{fmt::format("Line {}", number), std::string(code.text({start, line.end})), "",
           ShowSource{Span{place, place}}}};
}

}  // namespace shadestep::ui
