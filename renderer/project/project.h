// A frame, its shaders' steps and their runs. Commands, the window, lessons and pages all run
// through it:
//
//   open_text -> lower_text -> the frame -> a simulation's earlier frames -> a call's inputs -> run
//
// One call is selected, and the plan, the inputs and the runs are that call's. A lone shader's two
// calls are selected together. It keeps each step's code, the latest runs and the frame that a
// simulation has reached, and drops only what a change makes stale. One thread uses it at a time.

#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>

#include "compiler/source/out_of_line.h"
#include "renderer/plan/run.h"
#include "renderer/project/frame_maker.h"
#include "renderer/project/machine.h"

namespace shadestep {

class Project {
 public:
  SHADESTEP_DECLARE_VALUE(Project);

  using Run = Outcome<std::shared_ptr<const StepRun>>;
  // Is told each earlier frame of a simulation before it runs, and can stop there.
  using GoOn = std::function<bool(uint32_t frame)>;

  // Plans a text that has no errors, as lower_text does, and adopts the result. There is no text
  // only for a frame with no shader.
  std::optional<Failure> open(const std::shared_ptr<const CheckedText>& text,
                              const LoweringOptions& options, const Scene& scene,
                              const Machine& machine,
                              PassChoices pass_choices = PassChoices::selected_call);
  // Takes up a plan, which another thread may have made, and makes its frame. Nothing runs.
  void adopt(const Setup& setup);
  // Runs the frames of a simulation that come before the scene's, and reads nothing back. It is
  // false if `go_on` stopped it, and then goes on from there after the next `adopt`. If it is
  // `live`, inputs that the shaders only read change from this frame on, and not from the first.
  bool reach_frame(bool live = false, const GoOn& go_on = [](uint32_t) { return true; });
  // Makes the scene a simulation, and reaches the frame that many after its own.
  void run_on(uint32_t frames);

  // The rest need the frame to have been reached.

  // Reads what reaches the selected call into `inputs`. `run` does so if need be.
  std::optional<Failure> reach_call();
  // Selects a call that has a plan, and reaches it.
  std::optional<Failure> select(uint32_t call);
  // The selected call alone.
  Run run(size_t step);
  // Contents at any points of the frame, with the selected call at that step. The other calls, and
  // with no step that one too, stand after their last pass.
  Outcome<std::vector<ResourceContents>> look(std::optional<size_t> step,
                                              std::span<const Look> looks);

  // For a captured frame: finds out which of these calls the device refuses. They do no work.
  std::optional<Failure> try_calls(std::span<const uint32_t> calls);
  // A copy that stands at the same frame on another runner of the same device. It takes along what
  // earlier frames left, and serves for this frame alone.
  Project copy_on(std::shared_ptr<Runner> runner);
  // So that each call runs again.
  void forget_results();

  // The calls of a captured frame that cannot be replayed here, as far as they have been tried.
  LeftOut left_out() const;
  const Setup& setup() const { return setup_; }
  const Source& source() const { return *setup_.lowered->text->source; }
  const PlanRequest& request() const { return setup_.lowered->request; }
  const Plan& plan() const { return setup_.lowered->plan; }
  Runner& runner() const { return *setup_.runner; }
  // If a simulation stopped or failed on the way, these two are of the frame where it did. The
  // frame is none if it could not be made.
  std::shared_ptr<const Frame> frame() const;
  // If they could not be made: the last ones of this plan that could, or none.
  const std::shared_ptr<const Inputs>& inputs() const { return inputs_; }
  // In the frame's calls. None if it is off, or does not run in this frame.
  std::optional<uint32_t> selected_call() const { return selected_; }
  bool is_lone_shader() const { return maker_.is_lone_shader(); }
  // One for each of FrameScene::calls, with gaps; or a lone shader's.
  const std::vector<std::shared_ptr<const Lowered>>& shaders() const { return maker_.shaders(); }
  // Why no step can run: the frame could not be made, or an earlier frame or call failed.
  const std::optional<Failure>& failure() const { return failure_; }
  // Which of FrameScene::calls was at fault in the latest failure, if one was.
  std::optional<uint32_t> failed_choice() const { return failed_choice_; }
  // Whether inputs changed on the way to this frame, so that the scene alone would give other data.
  bool steered() const { return simulation_.steered(); }
  // The device's time in the latest `look`.
  double milliseconds() const { return milliseconds_; }

 private:
  enum class Reached : uint8_t { nothing, frame, call };

  // Turns all that is thrown into a failure whose span is in the selected shader.
  std::optional<Failure> attempt(const std::function<void()>& work);
  void show(std::shared_ptr<const BuiltFrame> built);
  const StepCode& code_of(const std::shared_ptr<const Plan>& plan, size_t step);
  const StepCode* last_code(const CallSource& source);
  Inputs reached_inputs();
  CodedFrame coded_at(std::optional<size_t> step);
  std::vector<ResourceContents> play(std::optional<size_t> step, std::span<const Look> looks);

  KeptRunner runner_;
  Setup setup_;
  FrameMaker maker_;
  FramePlayer player_;
  Simulation simulation_;
  std::shared_ptr<const BuiltFrame> built_;
  std::optional<uint32_t> selected_;
  std::shared_ptr<const Inputs> inputs_;
  std::optional<Failure> failure_;
  std::optional<uint32_t> failed_choice_;
  LeftOut refused_;  // By the device.
  LeftOut uncoded_;
  Reached reached_ = Reached::nothing;
  double milliseconds_ = 0;
  std::map<std::pair<std::shared_ptr<const Plan>, size_t>, StepCode> code_;
  std::map<size_t, Run> runs_;
};

}  // namespace shadestep
