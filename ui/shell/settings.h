// How the user has arranged the window, kept between runs in `settings.toml`.

#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "ui/model/model.h"

namespace shadestep::ui {

// How far along its area each splitter stands.
struct Splits {
  float steps = 0;  // 0 for as wide as the names need.
  float code = 0.655F;
  float workgroup = 0.47F;  // In place of `code`, while that pane is on show.
  float list = 0.79F;
  float preview = 0.47F;
  float output = 0.45F;
  float lesson = 0.28F;  // In place of `steps`, while a lesson is open.
  float page = 0.78F;
  float frame = 0;  // 0 for as tall as the calls need.

  bool operator==(const Splits&) const = default;
};

constexpr float smallest_text_scale = 0.75F;
constexpr float largest_text_scale = 3;

struct Settings {
  int width = 0;  // Of the window. 0 for what suits the monitor.
  int height = 0;
  bool light = false;
  bool explanation = true;
  bool lower_panes = true;
  float text_scale = 1;
  Splits splits;

  bool operator==(const Settings&) const = default;
};

// The settings that are the shell's own.
struct Appearance final : Feature {
  using Feature::Feature;

  bool light = false;
  bool lower_panes = true;
  float text_scale = 1;
};

struct LoadedSettings {
  Settings settings;
  std::string problem;   // What could not be read, for the user.
  bool writable = true;  // A later version's file is left alone.
};

// Each line is read by itself, so a damaged one costs only its own setting. A damaged file is
// copied to `settings.toml.damaged`.
LoadedSettings load_settings(const std::filesystem::path& folder);
std::optional<Failure> save_settings(const std::filesystem::path& folder, const Settings& settings);

}  // namespace shadestep::ui
