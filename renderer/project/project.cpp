#include "renderer/project/project.h"

namespace shadestep {
namespace {

// Runs are kept so that stepping back is instant, but each holds whole pictures.
constexpr size_t runs_to_keep = 6;

}  // namespace

std::optional<Failure> Project::open(const std::shared_ptr<const CheckedText>& text,
                                     const LoweringOptions& options, const Scene& scene,
                                     const Machine& machine) {
  const std::shared_ptr<Runner>& runner = runner_.on(machine);
  const auto lowered = lower_text(text, options, scene, *runner);
  if (!lowered) {
    return lowered.failure();
  }
  adopt({*lowered, scene, runner, machine.discard, machine.timeout});
  return failure_;
}

void Project::adopt(const Setup& setup) {
  if (setup == setup_ && reached_) {
    return;
  }
  const bool same_plan = setup.lowered == setup_.lowered;
  if (!same_plan || setup.runner != setup_.runner || setup.discard != setup_.discard) {
    code_.clear();
    simulation_ = {};
  }
  runs_.clear();
  failure_.reset();
  reached_ = false;
  // The plan before stays alive until its inputs have lent what they can.
  Outcome<Inputs> inputs = make_inputs(setup.lowered->plan, setup.scene, inputs_.get(), same_plan);
  if (inputs) {
    inputs_ = std::make_shared<const Inputs>(*std::move(inputs));
  } else {
    inputs_ = same_plan ? inputs_ : nullptr;
    failure_ = inputs.failure();
  }
  setup_ = setup;
}

bool Project::reach_frame(bool live, const std::function<bool(uint32_t frame)>& go_on) {
  if (reached_ || failure_) {
    return reached_ = true;
  }
  Inputs inputs = *inputs_;
  const Outcome<Simulation::Progress> progress =
      simulation_.catch_up(runner(), plan(), inputs, {setup_.discard, setup_.timeout, live, go_on});
  inputs_ = std::make_shared<const Inputs>(std::move(inputs));
  if (!progress) {
    failure_ = progress.failure();
  }
  return reached_ = !progress || *progress == Simulation::Progress::reached;
}

Outcome<StepRun> Project::run_afresh(size_t step) {
  if (failure_) {
    return *failure_;
  }
  if (!code_.contains(step)) {
    const Outcome<DeviceInfo> device = runner().device();
    Outcome<StepCode> code =
        device ? write_step(plan(), step, *device, {.discard = setup_.discard}) : device.failure();
    if (!code) {
      return code.failure();
    }
    code_.emplace(step, *std::move(code));
  }
  return run_job(runner(), plan(), *inputs_, make_job(plan(), *inputs_, code_.at(step)),
                 setup_.timeout);
}

Project::Run Project::run(size_t step) {
  while (step > 0 && !plan().steps[step].changed) {
    --step;
  }
  if (!runs_.contains(step)) {
    if (runs_.size() >= runs_to_keep) {
      const bool first_is_farther = step * 2 > runs_.begin()->first + runs_.rbegin()->first;
      runs_.erase(first_is_farther ? runs_.begin() : std::prev(runs_.end()));
    }
    Outcome<StepRun> run = run_afresh(step);
    runs_.emplace(step,
                  run ? Run(std::make_shared<const StepRun>(*std::move(run))) : Run(run.failure()));
  }
  return runs_.at(step);
}

Outcome<StepRun> Project::run_frames(size_t step, uint32_t frames) {
  for (uint32_t frame = 1;; ++frame) {
    Outcome<StepRun> run = run_afresh(step);
    if (!run || run->fault || frame >= frames) {
      return run;
    }
    Scene& scene = setup_.scene;
    scene.each_frame = true;
    scene.clock.time += scene.clock.delta_time;
    ++scene.clock.frame;
    Outcome<Inputs> next = inputs_after(run->result, plan(), *inputs_, scene);
    if (!next) {
      return *(failure_ = next.failure());
    }
    inputs_ = std::make_shared<const Inputs>(*std::move(next));
    runs_.clear();
  }
}

}  // namespace shadestep
