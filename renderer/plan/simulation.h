// A scene that runs each frame on what the last one wrote. Its frame N is what comes of running
// frames 0 to N, `delta_time` apart, and ending at the scene's time. The frames before N run the
// shader after every pass, so each step of frame N gets the same inputs.

#pragma once

#include <functional>
#include <optional>

#include "renderer/isolation/runner.h"
#include "renderer/plan/step_job.h"

namespace shadestep {

// The most frames that are run to reach one.
constexpr uint32_t most_frames_to_catch_up = 100'000;

// The same simulation's clock at another of its frames.
Clock at_frame(Clock clock, uint32_t frame);
// The frame of that simulation that is nearest to a time.
uint32_t frame_at(const Clock& clock, double time);

// The inputs of the frame after the one that gave `result`, under that frame's scene.
Outcome<Inputs> inputs_after(const Result& result, const Plan& plan, const Inputs& inputs,
                             const Scene& scene);

struct SimulationOptions {
  DiscardMode discard = DiscardMode::kill;
  double timeout_seconds = default_timeout_seconds;
  // Inputs that the shader only reads change from this frame on, and not from frame 0.
  bool live = false;
  // Is told each earlier frame before it runs, and can stop there.
  std::function<bool(uint32_t frame)> go_on = [](uint32_t) { return true; };
};

// It remembers the frame that it has reached, so it is for one plan, device and way to discard.
class Simulation {
 public:
  enum class Progress : uint8_t { reached, stopped };

  // Gives `inputs` what the frames before their scene's have written. If it stops or fails on the
  // way, they become the inputs of the frame where it did.
  Outcome<Progress> catch_up(Runner& runner, const Plan& plan, Inputs& inputs,
                             const SimulationOptions& options);
  // Whether inputs changed on the way here, so that the scene alone would give other data.
  bool steered() const { return steered_; }

 private:
  void rewind(Inputs first);
  std::optional<Failure> run_frame(Runner& runner, const Plan& plan, const Inputs& wanted,
                                   const SimulationOptions& options);

  std::optional<StepCode> code_;
  std::optional<Inputs> first_;  // Of frame 0, under the newest scene.
  Inputs present_;               // Of the frame that has been reached, which has not run yet.
  std::optional<Result> last_;   // Of the frame before that.
  bool steered_ = false;
};

}  // namespace shadestep
