#include "ui/shell/settings.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cctype>
#include <sstream>

#include "compiler/system/files.h"
#include "renderer/scene/files.h"

namespace shadestep::ui {
namespace {

constexpr int version = 2;
constexpr uint64_t largest_file = 1U << 16U;

// In the order of Task.
constexpr std::array<std::string_view, 3> task_names{"explore", "debug", "present"};

constexpr auto split_names = std::to_array<std::pair<const char*, float Splits::*>>(
    {{"steps", &Splits::steps},
     {"code", &Splits::code},
     {"workgroup", &Splits::workgroup},
     {"list", &Splits::list},
     {"preview", &Splits::preview},
     {"output", &Splits::output},
     {"lesson", &Splits::lesson},
     {"frame", &Splits::frame},
     {"page", &Splits::page},
     {"wide_code", &Splits::wide_code},
     {"pair", &Splits::pair},
     {"row", &Splits::row},
     {"row_pair", &Splits::row_pair},
     {"small_preview", &Splits::small_preview}});

// Calls `visit` with each setting's name and its value, and for a number the range that it must lie
// in.
template <typename SomeSettings, typename Visit>
void each_setting(SomeSettings& settings, const Visit& visit) {
  visit("width", settings.width, 0, 16384);
  visit("height", settings.height, 0, 16384);
  visit("light", settings.light);
  visit("welcomed", settings.welcomed);
  visit("text_scale", settings.text_scale, smallest_text_scale, largest_text_scale);
  visit("present_text_scale", settings.present_text_scale, smallest_text_scale, largest_text_scale);
  visit("arrangement", settings.task);
  for (size_t task = 0; task < task_names.size(); ++task) {
    // The first has the names that version 1 gave its only arrangement.
    const std::string prefix = task == 0 ? "" : std::string(task_names.at(task)) + "_";
    auto& arrangement = settings.arrangements.at(task);
    visit(prefix + "panes", arrangement.panes);
    visit(prefix + "explanation", arrangement.explanation);
    visit(prefix + "lower_panes", arrangement.lower_panes);
    for (const auto& [name, share] : split_names) {
      visit(prefix + name + "_split", arrangement.splits.*share, 0.0F, 1.0F);
    }
  }
}

using Found = toml::node_view<toml::node>;

template <typename T>
bool read_setting(Found node, T& value, T least = false, T most = true) {
  const std::optional<T> found = node.value<T>();
  const bool is_sound = found && least <= *found && *found <= most;
  value = is_sound ? *found : value;
  return is_sound;
}

bool read_setting(Found node, std::string& value) {
  const std::optional<std::string> found = node.value<std::string>();
  const bool is_sound = found && std::ranges::all_of(*found, [](unsigned char each) {
                          return std::isalnum(each) != 0 || each == ' ' || each == ',';
                        });
  value = is_sound ? *found : value;
  return is_sound;
}

bool read_setting(Found node, Task& value) {
  const auto* found = std::ranges::find(task_names, node.value_or(std::string_view()));
  value = found != task_names.end() ? static_cast<Task>(found - task_names.begin()) : value;
  return found != task_names.end();
}

std::string setting_text(auto value) { return fmt::to_string(value); }
std::string setting_text(const std::string& value) { return '"' + value + '"'; }
std::string setting_text(Task task) {
  return setting_text(std::string(task_names.at(static_cast<size_t>(task))));
}

// Says whether the line is sound.
bool read_line(const std::string& line, LoadedSettings& loaded) {
  toml::table table;
  try {
    table = toml::parse(line + "\n");
  } catch (const toml::parse_error&) {
    return false;
  }
  size_t understood = 0;
  if (const std::optional<int> found = table["version"].value<int>()) {
    loaded.writable = *found <= version;
    ++understood;
  }
  each_setting(loaded.settings, [&](const std::string& name, auto& value, auto... range) {
    understood += read_setting(table[name], value, range...) ? 1 : 0;
  });
  return understood == table.size();
}

}  // namespace

LoadedSettings load_settings(const std::filesystem::path& folder) {
  const std::string path = folder / "settings.toml";
  std::error_code error;
  if (!std::filesystem::exists(path, error)) {
    return {};
  }
  const Outcome<std::string> text = read_input_file(path, largest_file);
  if (!text) {
    return {.problem = text.failure().message(), .writable = false};
  }
  LoadedSettings loaded;
  std::optional<size_t> first_damaged;
  std::istringstream lines(*text);
  size_t number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    if (!read_line(line, loaded) && !first_damaged) {
      first_damaged = number;
    }
  }
  if (!loaded.writable) {
    loaded.problem = fmt::format(
        "'{}' is from a later version of Shadestep, so changes of settings are not saved", path);
  } else if (first_damaged) {
    if (write_atomically(path + ".damaged", *text).has_value()) {
      loaded.writable = false;
      loaded.problem = fmt::format(
          "Line {} of '{}' could not be read. No copy of the file could be kept, so changes of "
          "settings are not saved.",
          *first_damaged, path);
      return loaded;
    }
    save_settings(folder, loaded.settings);
    loaded.problem = fmt::format(
        "Line {} of '{}' could not be read. The other settings still apply, and the file as it was "
        "is kept as settings.toml.damaged.",
        *first_damaged, path);
  }
  return loaded;
}

std::optional<Failure> save_settings(const std::filesystem::path& folder,
                                     const Settings& settings) {
  std::string text = fmt::format("version = {}\n", version);
  each_setting(settings, [&](const std::string& name, const auto& value, auto... /*range*/) {
    text += fmt::format("{} = {}\n", name, setting_text(value));
  });
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  return write_atomically(folder / "settings.toml", text);
}

}  // namespace shadestep::ui
