// For work on the device that nobody asked for. The picture always comes first: such work has a
// child process of its own at a lower priority, starts only once the inputs have been still for a
// moment, and waits whenever a picture is being made. When it is done, its child goes too.

#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>

#include "ui/preview/preview.h"

namespace shadestep::ui {

// Whether the picture is of that scene, stands still, and did not time out, crash or use up its
// loop budget, as more runs of it would.
bool is_at_rest(const Preview& preview, const Scene& scene);

// A project of the caller's own, at the setup's frame, on that runner. Where it can, it copies the
// preview's, which has been through a simulation's earlier frames just as they were steered.
Project project_on(const std::shared_ptr<Runner>& runner, StepRenderer& renderer, Setup setup,
                   const std::function<bool()>& go_on);

class BackgroundTurns {
 public:
  static constexpr int niceness = 5;
  // At its lower priority, a run may take this many times as long on a busy machine.
  static constexpr double patience = 4;

  void hold(bool is_held) { is_held_ = is_held; }
  // Ends the run in progress.
  void cancel() const;
  // Ends each run until the worker, which has been told to stop, has let go of its runner.
  void end() const;

  // These are for the worker. The first two are false if it was superseded meanwhile.
  bool wait(const std::function<bool()>& superseded) const { return wait(superseded, 0); }
  bool wait_for_stillness(const std::function<bool()>& superseded) const;
  std::shared_ptr<Runner> start(const Machine& machine);

 private:
  // None unless the work is under way.
  std::shared_ptr<Runner> runner() const;
  bool wait(const std::function<bool()>& superseded, int still_ticks) const;

  std::atomic<bool> is_held_ = false;
  mutable std::mutex mutex_;
  std::weak_ptr<Runner> runner_;
};

}  // namespace shadestep::ui
