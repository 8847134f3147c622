#include "ui/preview/background_turns.h"

#include <chrono>
#include <thread>

namespace shadestep::ui {
namespace {

constexpr std::chrono::milliseconds turn_tick(20);
constexpr int ticks_before_starting = 12;

}  // namespace

bool is_at_rest(const Preview& preview, const Scene& scene) {
  const std::optional<Rendered>& rendered = preview.rendered();
  return !preview.playing && !preview.cancelled() && rendered &&
         rendered->request.setup.scene == scene && rendered->clock.frame == scene.clock.frame &&
         (!rendered->after.run || !rendered->after.run->fault) &&
         (!rendered->after.failure || rendered->after.failure->kind != FailureKind::device);
}

Project project_on(const std::shared_ptr<Runner>& runner, StepRenderer& renderer, Setup setup,
                   const std::function<bool()>& go_on) {
  Project own;
  if (renderer.lend_project(setup, [&](Project& lent) { own = lent.copy_on(runner); })) {
    return own;
  }
  setup.runner = runner;
  own.adopt(setup);
  own.reach_frame(false, [&](uint32_t /*frame*/) { return go_on(); });
  return own.copy_on(runner);
}

std::shared_ptr<Runner> BackgroundTurns::runner() const {
  const std::lock_guard lock(mutex_);
  return runner_.lock();
}

void BackgroundTurns::cancel() const {
  if (const std::shared_ptr<Runner> running = runner()) {
    running->cancel();
  }
}

void BackgroundTurns::end() const {
  while (runner()) {
    cancel();
    std::this_thread::sleep_for(turn_tick / 4);
  }
}

bool BackgroundTurns::wait_for_stillness(const std::function<bool()>& superseded) const {
  return wait(superseded, ticks_before_starting);
}

bool BackgroundTurns::wait(const std::function<bool()>& superseded, int still_ticks) const {
  for (int still = 0; !superseded(); still = is_held_ ? 0 : still + 1) {
    if (still >= still_ticks && !is_held_) {
      return true;
    }
    std::this_thread::sleep_for(turn_tick);
  }
  return false;
}

std::shared_ptr<Runner> BackgroundTurns::start(const Machine& machine) {
  system::lower_thread_priority(niceness);
  std::shared_ptr<Runner> runner = machine.new_runner();
  const std::lock_guard lock(mutex_);
  runner_ = runner;
  return runner;
}

}  // namespace shadestep::ui
