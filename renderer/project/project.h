// A shader, its steps and its runs. Commands, the window, lessons and pages all run through it:
//
//   open_text -> lower_text -> inputs -> a simulation's earlier frames -> run a step
//
// It keeps each step's code, the latest runs and the frame that a simulation has reached, and drops
// only what a change makes stale. One thread uses it at a time.

#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "renderer/plan/run.h"
#include "renderer/plan/simulation.h"
#include "renderer/project/lowered.h"
#include "renderer/project/machine.h"

namespace shadestep {

// What decides the result of any one step.
struct Setup {
  std::shared_ptr<const Lowered> lowered;
  Scene scene;
  std::shared_ptr<Runner> runner;
  DiscardMode discard = DiscardMode::kill;
  double timeout = default_timeout_seconds;

  bool operator==(const Setup&) const = default;
};

class Project {
 public:
  using Run = Outcome<std::shared_ptr<const StepRun>>;

  // Plans a text that has no errors, as lower_text does, and adopts the result.
  std::optional<Failure> open(const std::shared_ptr<const CheckedText>& text,
                              const LoweringOptions& options, const Scene& scene,
                              const Machine& machine);
  // Takes up a plan, which another thread may have made, and makes its inputs. Nothing runs.
  void adopt(const Setup& setup);
  // Runs the frames of a simulation that come before the scene's. It is false if `go_on` stopped
  // it, and then goes on from there after the next `adopt`. Both are as in SimulationOptions.
  bool reach_frame(
      bool live = false,
      const std::function<bool(uint32_t frame)>& go_on = [](uint32_t) { return true; });

  // These two need the frame to have been reached.
  Run run(size_t step);
  // Runs a step that many times, each on the results of the last, and stays at the last frame.
  Outcome<StepRun> run_frames(size_t step, uint32_t frames);

  const Setup& setup() const { return setup_; }
  const Source& source() const { return *setup_.lowered->text->source; }
  const PlanRequest& request() const { return setup_.lowered->request; }
  const Plan& plan() const { return setup_.lowered->plan; }
  Runner& runner() const { return *setup_.runner; }
  // If they could not be made: the last ones of this plan that could, or none.
  const std::shared_ptr<const Inputs>& inputs() const { return inputs_; }
  // Why no step can run: the inputs could not be made, or an earlier frame failed.
  const std::optional<Failure>& failure() const { return failure_; }
  bool steered() const { return simulation_.steered(); }

 private:
  Outcome<StepRun> run_afresh(size_t step);

  KeptRunner runner_;
  Setup setup_;
  std::shared_ptr<const Inputs> inputs_;
  std::optional<Failure> failure_;
  Simulation simulation_;
  bool reached_ = false;  // `inputs_` hold what the earlier frames wrote.
  std::map<size_t, StepCode> code_;
  std::map<size_t, Run> runs_;
};

}  // namespace shadestep
