// The window's own loop, with no display and nobody at it.

#pragma once

#include <condition_variable>
#include <mutex>

#include "app/bench/goals.h"
#include "ui/preview/preview.h"
#include "ui/shell/offscreen.h"

namespace shadestep::bench {

constexpr double frame_milliseconds = 1000.0 / 60;

class DrivenWindow {
 public:
  // With `device` false nothing runs, which leaves the window's own work.
  DrivenWindow(const Sample& sample, bool device);
  // It is opened from its file, with no device.
  explicit DrivenWindow(const LinkedSample& sample);
  // As the program starts on that file.
  DrivenWindow(const std::string& path, const OpenedFile& opened);

  ui::Model& model() { return session_.model(); }
  void apply(const ui::Command& command) { session_.apply(command); }
  void draw(std::vector<ui::Keystroke> keys = {}) { screen_.draw(session_, std::move(keys)); }

  // Sleeps and draws as the window would. Returns how many frames it drew.
  size_t run_until(const std::function<bool()>& done, bool minimised = false);
  // Until the selected step has been run, with the step before. Says whether that worked.
  bool await_picture();
  // In milliseconds, from typing it until there is a new picture, or an error.
  double time_key(char32_t character);
  // Until nothing is left to do, not even the neighbouring steps.
  void rest();

 private:
  DrivenWindow(ui::StartState state, ui::Workspace workspace);

  std::mutex mutex_;
  std::condition_variable woken_;
  bool has_news_ = false;
  ui::Offscreen screen_{1600, 900};
  ui::Session session_;
};

// Just after the point of the last float literal in a node, where another digit can go.
std::optional<uint32_t> place_for_digit(const Source& source, Node node);

// Gives `measure` the last of the samples that runs and has such a place, if there is one.
void with_last_editable(
    std::span<const Sample> samples,
    const std::function<void(const Sample&, DrivenWindow&, uint32_t place)>& measure);

}  // namespace shadestep::bench
