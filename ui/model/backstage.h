// Keeps the results in step with the state. It asks the workers for whatever the state needs, takes
// what they finish, and drops what is stale. Nothing here blocks.

#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "ui/editor/workspace.h"
#include "ui/model/activity.h"
#include "ui/preview/rendering.h"
#include "ui/steps/stepping.h"
#include "ui/steps/writing.h"
#include "ui/verify/verify_results.h"

namespace shadestep::ui {

class BackgroundVerifier;

// The newest of each, which may be older than the state.
struct Results {
  Compiled compiled;
  std::span<const Step> steps;  // Of `compiled.lowered`, so empty until a text has been lowered.
  std::optional<Rendered> rendered;
  std::optional<OutputText> written;
  VerifyResults verify_results;
};

class Backstage {
 public:
  // `wake` is called from other threads, when `update` has something to do.
  explicit Backstage(const std::function<void()>& wake);
  Backstage(const Backstage&) = delete;
  Backstage& operator=(const Backstage&) = delete;
  ~Backstage();

  // Says whether the results changed. `now` is in seconds.
  bool update(const State& state, const Workspace& workspace, double now);
  const Results& results() const { return results_; }
  // Of a step of results().compiled.lowered.
  const std::shared_ptr<const StepView>& view(size_t step) const;

  // Without its ticks.
  std::optional<Activity> activity() const;
  void cancel();
  // Verifying starts no further run until the next `update`.
  void stand_still();
  // Does everything afresh, with a new process for the device.
  void start_over();
  // For when a file that holds another stage has changed.
  void lower_again() { compiler_.forget(); }

  // Whether the diff and the pictures of the stops before and after this one are ready.
  bool neighbours_ready() const { return neighbours_ready_; }
  bool rendering() const { return renderer_.busy(); }
  bool busy() const;

 private:
  using ViewRequest = std::pair<std::shared_ptr<const Lowered>, size_t>;
  using PreparedView = std::pair<ViewRequest, std::shared_ptr<const StepView>>;

  bool compile(const State& state, const Workspace& workspace);
  bool render(const Setup& setup, const State& state, size_t stop, double now);
  bool take_picture(const RenderRequest& wanted);
  const Rendered* find_ready(const RenderRequest& request) const;
  void end_stale_run(double now);
  void prepare_views(size_t stop);
  bool write(const State& state, const Step& stop);

  Results results_;
  mutable std::map<size_t, std::shared_ptr<const StepView>> views_;
  KeptRunner runner_;
  // The pictures of the selected step and of its neighbours, as far as they have been made.
  std::vector<Rendered> ready_;
  Setup setup_;  // The newest that was asked for.
  double setup_since_ = 0;
  bool neighbours_ready_ = false;
  bool preparing_ = false;  // The renderer is working ahead, on a neighbouring stop.
  bool overtaken_ = false;  // An edit has made the run in progress pointless.
  double run_since_ = 0;
  uint64_t revision_ = 0;
  std::optional<uint64_t> cancelled_;  // The revision at which the user cancelled.

  StepRenderer step_renderer_;  // The worker's own.
  Worker<CompileRequest, Compiled> compiler_;
  Worker<RenderRequest, Rendered> renderer_;
  Worker<WriteRequest, OutputText> writer_;
  Worker<ViewRequest, PreparedView> viewer_;
  std::unique_ptr<BackgroundVerifier> verifier_;
};

}  // namespace shadestep::ui
