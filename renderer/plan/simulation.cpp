#include "renderer/plan/simulation.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "renderer/plan/run.h"

namespace shadestep {
namespace {

// To the nanosecond, so that it comes out the same from every frame. Adding 0 turns -0 into 0.
double start_time(const Clock& clock) {
  return std::round((clock.time - clock.frame * clock.delta_time) * 1e9) / 1e9 + 0.0;
}

Scene scene_at(Scene scene, uint32_t frame) {
  scene.clock = at_frame(scene.clock, frame);
  return scene;
}

template <typename Test>
bool any_resource(const Inputs& inputs, Test test) {
  return std::ranges::any_of(inputs.buffers, test) || std::ranges::any_of(inputs.textures, test);
}

// If it does not, the earlier frames need no draw.
bool draw_writes(const Inputs& inputs) {
  return any_resource(inputs,
                      [](const ResourceInput& input) { return input.in_draw && input.writable(); });
}

// Whether those inputs that `matters` picks have the same contents in both.
template <typename Test>
bool same_contents(const Inputs& a, const Inputs& b, Test matters) {
  const auto same = [&](auto list, auto contents) {
    return std::ranges::equal(a.*list, b.*list, [&](const auto& one, const auto& other) {
      return one.fed_by == other.fed_by && (!matters(one) || one.*contents == other.*contents);
    });
  };
  return same(&Inputs::buffers, &BufferInput::bytes) &&
         same(&Inputs::immediates, &BufferInput::bytes) &&
         same(&Inputs::textures, &TextureInput::texture) &&
         same(&Inputs::samplers, &SamplerInput::sampler);
}

// These three compare the inputs of two first frames.
bool same_start(const Inputs& a, const Inputs& b) {
  return same_contents(a, b, [](const ResourceInput& input) {
    return input.writable() || (input.in_compute && !input.fed_by.empty());
  });
}

bool same_course(const Inputs& a, const Inputs& b) {
  if (draw_writes(a) || !a.dispatch) {
    return a.scene == b.scene;
  }
  return a.scene.clock.delta_time == b.scene.clock.delta_time &&
         a.dispatch->workgroups == b.dispatch->workgroups &&
         same_contents(a, b, [](const ResourceInput& input) { return input.in_compute; });
}

bool only_mouse_differs(const Inputs& a, const Inputs& b) {
  Scene scene = a.scene;
  scene.clock.mouse = b.scene.clock.mouse;
  scene.clock.mouse_down = b.scene.clock.mouse_down;
  return scene == b.scene;
}

}  // namespace

Clock at_frame(Clock clock, uint32_t frame) {
  clock.time = start_time(clock) + frame * clock.delta_time;
  clock.frame = frame;
  return clock;
}

uint32_t frame_at(const Clock& clock, double time) {
  const double frame = std::round((time - start_time(clock)) / clock.delta_time);
  return std::isfinite(frame) ? static_cast<uint32_t>(std::clamp<double>(frame, 0, UINT32_MAX))
                              : clock.frame;
}

Outcome<Inputs> inputs_after(const Result& result, const Plan& plan, const Inputs& inputs,
                             const Scene& scene) {
  Outcome<Inputs> next = make_inputs(plan, scene, &inputs);
  if (next) {
    carry_over(result, *next);
  }
  return next;
}

void Simulation::rewind(Inputs first) {
  present_ = std::move(first);
  last_.reset();
  steered_ = false;
}

std::optional<Failure> Simulation::run_frame(Runner& runner, const Plan& plan, const Inputs& wanted,
                                             const SimulationOptions& options) {
  if (!code_) {
    const Outcome<DeviceInfo> device = runner.device();
    Outcome<StepCode> code =
        device ? write_step(plan, plan.last_pass(), *device, {.discard = options.discard})
               : device.failure();
    if (!code) {
      return code.failure();
    }
    code_ = *std::move(code);
  }
  StepJob job = make_job(plan, present_, *code_);
  if (!draw_writes(present_)) {
    std::erase_if(job.job.calls,
                  [](const JobCall& call) { return std::holds_alternative<Draw>(call); });
  }
  const uint32_t frame = present_.scene.clock.frame;
  Outcome<StepRun> run = run_job(runner, plan, present_, std::move(job), options.timeout_seconds);
  if (!run || run->fault) {
    Failure failure = run ? *run->fault : run.failure();
    failure.diagnostic.message = fmt::format("in frame {}, {}", frame, failure.message());
    return failure;
  }
  Outcome<Inputs> next =
      inputs_after(run->result, plan, present_, scene_at(wanted.scene, frame + 1));
  if (!next) {
    return next.failure();
  }
  present_ = *std::move(next);
  last_ = std::move(run->result);
  return std::nullopt;
}

Outcome<Simulation::Progress> Simulation::catch_up(Runner& runner, const Plan& plan, Inputs& inputs,
                                                   const SimulationOptions& options) {
  const uint32_t wanted = inputs.scene.clock.frame;
  if (!inputs.scene.each_frame || !any_resource(inputs, std::mem_fn(&ResourceInput::writable))) {
    *this = {};
    return Progress::reached;
  }
  Outcome<Inputs> first = make_inputs(plan, scene_at(inputs.scene, 0), &inputs);
  if (!first) {
    return first.failure();
  }
  const auto reached = [&] { return present_.scene.clock.frame; };
  if (!first_ || wanted == 0 || wanted < reached() || !same_start(*first_, *first)) {
    rewind(*first);
  } else if (!same_course(*first_, *first)) {
    // The mouse has a path and no one value, so even in a pause it only acts from now on.
    steered_ = true;
    if (!options.live && !only_mouse_differs(*first_, *first)) {
      rewind(*first);
    }
  }
  first_ = *std::move(first);
  Inputs goal = std::exchange(inputs, present_);
  if (wanted - reached() > most_frames_to_catch_up) {
    return Failure(FailureKind::usage,
                   fmt::format("frame {} is too far into the simulation: the limit is {} frames "
                               "run to reach one",
                               wanted, most_frames_to_catch_up));
  }
  while (reached() < wanted) {
    if (!options.go_on(reached())) {
      return Progress::stopped;
    }
    if (std::optional<Failure> failure = run_frame(runner, plan, goal, options)) {
      return *failure;
    }
    inputs = present_;
  }
  if (last_) {
    carry_over(*last_, goal);
  }
  inputs = present_ = std::move(goal);
  return Progress::reached;
}

}  // namespace shadestep
