#include "ui/shell/settings.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <sstream>

#include "compiler/system/files.h"
#include "renderer/scene/files.h"

namespace shadestep::ui {
namespace {

constexpr int version = 1;
constexpr uint64_t largest_file = 1U << 16U;

// Calls `visit` with each setting's name, its value, and the range that it must lie in.
template <typename SomeSettings, typename Visit>
void each_setting(SomeSettings& settings, const Visit& visit) {
  visit("width", settings.width, 0, 16384);
  visit("height", settings.height, 0, 16384);
  visit("light", settings.light, false, true);
  visit("explanation", settings.explanation, false, true);
  visit("lower_panes", settings.lower_panes, false, true);
  visit("text_scale", settings.text_scale, smallest_text_scale, largest_text_scale);
  visit("steps_split", settings.splits.steps, 0.0F, 1.0F);
  visit("code_split", settings.splits.code, 0.0F, 1.0F);
  visit("workgroup_split", settings.splits.workgroup, 0.0F, 1.0F);
  visit("list_split", settings.splits.list, 0.0F, 1.0F);
  visit("preview_split", settings.splits.preview, 0.0F, 1.0F);
  visit("output_split", settings.splits.output, 0.0F, 1.0F);
  visit("lesson_split", settings.splits.lesson, 0.0F, 1.0F);
  visit("frame_split", settings.splits.frame, 0.0F, 1.0F);
  visit("page_split", settings.splits.page, 0.0F, 1.0F);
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
  each_setting(loaded.settings, [&]<typename T>(const char* name, T& value, T least, T most) {
    if (const std::optional<T> found = table[name].value<T>();
        found && least <= *found && *found <= most) {
      value = *found;
      ++understood;
    }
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
    write_atomically(path + ".damaged", *text);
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
  each_setting(settings, [&](const char* name, auto value, auto /*least*/, auto /*most*/) {
    text += fmt::format("{} = {}\n", name, value);
  });
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  return write_atomically(folder / "settings.toml", text);
}

}  // namespace shadestep::ui
