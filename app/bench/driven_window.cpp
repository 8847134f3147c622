#include "app/bench/driven_window.h"

#include <ranges>

#include "app/bench/new_device.h"

namespace shadestep::bench {
namespace {

ui::StartState state_for(Scene scene, bool device) {
  ui::StartState state;
  state.opened.scene = std::move(scene);
  state.step = "output";
  state.machine.runner = without_driver_cache();
  state.machine.runner.device = device ? "" : "no device at all";
  state.machine.timeout = timeout_seconds;
  return state;
}

ui::Workspace workspace_for(const Sample& sample) {
  ui::Workspace workspace;
  workspace.open_text(sample.path.filename(), sample.source.text());
  return workspace;
}

// If its files have gone, the window is empty.
ui::Workspace workspace_for(const LinkedSample& sample) {
  ui::Workspace workspace;
  workspace.open(sample.path, sample.scene.prepend);
  return workspace;
}

ui::StartState state_for(const std::string& path, const OpenedFile& opened) {
  ui::StartState state = state_for(opened.scene, true);
  state.opened = opened;
  state.path = path;
  state.step = ui::StartState().step;
  return state;
}

ui::Workspace workspace_for(const OpenedFile& opened) {
  ui::Workspace workspace;
  ui::open_shader_of(opened, workspace);
  return workspace;
}

Scene scene_for(const Sample& sample) {
  Scene scene;
  scene.entry = sample.entry;
  return scene;
}

}  // namespace

DrivenWindow::DrivenWindow(const Sample& sample, bool device)
    : DrivenWindow(state_for(scene_for(sample), device), workspace_for(sample)) {}

DrivenWindow::DrivenWindow(const LinkedSample& sample)
    : DrivenWindow(state_for(sample.scene, false), workspace_for(sample)) {}

DrivenWindow::DrivenWindow(const std::string& path, const OpenedFile& opened)
    : DrivenWindow(state_for(path, opened), workspace_for(opened)) {}

DrivenWindow::DrivenWindow(ui::StartState state, ui::Workspace workspace)
    : session_(std::move(state), std::move(workspace), [this] {
        const std::lock_guard lock(mutex_);
        has_news_ = true;
        woken_.notify_one();
      }) {}

size_t DrivenWindow::run_until(const std::function<bool()>& done, bool minimised) {
  size_t frames = 0;
  while (!done()) {
    {
      std::unique_lock lock(mutex_);
      woken_.wait_for(lock, std::chrono::duration<double>(session_.patience()),
                      [this] { return std::exchange(has_news_, false); });
    }
    if (session_.wants_frame(false, minimised)) {
      draw();
      ++frames;
    }
  }
  return frames;
}

bool DrivenWindow::await_picture() {
  const std::optional<ui::Rendered>& rendered = model().get<ui::Preview>().rendered();
  run_until([&] {
    return model().get<ui::Steps>().checked() != nullptr && !model().get<ui::Preview>().busy() &&
           session_.patience() > 0;
  });
  return rendered && rendered->after.run && !model().get<ui::Steps>().outdated();
}

double DrivenWindow::time_key(char32_t character) {
  const std::optional<ui::Rendered>& rendered = model().get<ui::Preview>().rendered();
  const std::shared_ptr<const StepRun> old = rendered->after.run;
  return time_of([&] {
    draw({{.character = character}});
    run_until([&] { return rendered->after.run != old || model().get<ui::Steps>().outdated(); });
  });
}

void DrivenWindow::rest() {
  run_until([&] {
    return model().get<ui::Preview>().neighbours_ready() && model().settled() &&
           session_.patience() > 0;
  });
}

std::optional<uint32_t> place_for_digit(const Source& source, Node node) {
  const size_t point =
      node.is(Kind::literal) ? source.text(node.span()).find('.') : std::string::npos;
  std::optional<uint32_t> found;
  if (point != std::string::npos) {
    found = node.span().begin + point + 1;
  }
  for (const Node child : node.children()) {
    const std::optional<uint32_t> inside = child ? place_for_digit(source, child) : std::nullopt;
    found = inside ? inside : found;
  }
  return found;
}

void with_last_editable(
    std::span<const Sample> samples,
    const std::function<void(const Sample&, DrivenWindow&, uint32_t place)>& measure) {
  for (const Sample& sample : std::views::reverse(samples)) {
    const std::optional<uint32_t> place =
        place_for_digit(sample.source, sample.program.find_global(sample.entry));
    if (DrivenWindow window(sample, true); place && window.await_picture()) {
      measure(sample, window, *place);
      return;
    }
  }
}

}  // namespace shadestep::bench
