// How the user has arranged the window, kept between runs in `settings.toml`.

#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>

#include "compiler/source/failure.h"

namespace shadestep::ui {

// How far along its area each splitter stands. One that is as it is here adapts to a small window.
struct Splits {
  float steps = 0;  // 0 for as wide as the names need.
  float code = 0.655F;
  float workgroup = 0.47F;  // In place of `code`, while that pane is on show.
  float list = 0.79F;
  float preview = 0.47F;
  float output = 0.45F;
  float lesson = 0.28F;  // In place of `steps`, while a lesson is open.
  float page = 0.78F;
  float frame = 0;          // 0 for as tall as the calls need.
  float wide_code = 0.75F;  // In place of `code`, while there are two code panes.
  float pair = 0.5F;        // Between those two.
  float row = 0.62F;        // Above the row of side panes.
  float row_pair = 0.5F;
  float small_preview = 0;  // Above the preview, where that is below the steps.

  bool operator==(const Splits&) const = default;
};

constexpr float smallest_text_scale = 0.75F;
constexpr float largest_text_scale = 3;

enum class Task : uint8_t { explore, debug, present };

struct PaneArrangement {
  std::string panes;  // Those on show in the docks that have tabs, by name, with commas between.
  bool explanation = true;
  bool lower_panes = true;
  Splits splits;

  bool operator==(const PaneArrangement&) const = default;
};

struct Settings {
  int width = 0;  // Of the window. 0 for what suits the monitor.
  int height = 0;
  bool light = false;
  bool welcomed = false;
  float text_scale = 1;
  float present_text_scale = 1.5F;
  Task task = Task::explore;
  // In the order of Task.
  std::array<PaneArrangement, 3> arrangements{
      {{"Diff,Layout,Edits"},
       {"Debug,Trace,Inputs,Data,Problems", false, true, {.preview = 0.4F}},
       {"Diff,Inputs,Edits", true, false}}};

  PaneArrangement& arrangement() { return arrangements.at(static_cast<size_t>(task)); }
  float& scale_for_task() { return task == Task::present ? present_text_scale : text_scale; }
  bool operator==(const Settings&) const = default;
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
