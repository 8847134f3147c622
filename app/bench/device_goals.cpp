// The goals that count what the device is asked to do: for `verify`, and for the debugger.

#include <fmt/core.h>

#include <algorithm>

#include "app/bench/goals.h"
#include "app/bench/measure.h"
#include "app/bench/new_device.h"
#include "renderer/trace/recorder.h"
#include "renderer/verify/verify.h"

namespace shadestep::bench {
namespace {

struct ReadyShader {
  PlanRequest request;
  Plan plan;
  Inputs inputs;
};

Outcome<ReadyShader> with_default_inputs(const Sample& sample) {
  const PlanRequest request{{std::make_shared<const Source>(sample.source), sample.program},
                            {.entry = sample.entry}};
  const Outcome<Plan> plan = make_plan(request, {});
  const Outcome<Inputs> inputs = plan ? make_inputs(*plan, {}) : plan.failure();
  return inputs ? Outcome(ReadyShader{request, *plan, *inputs}) : inputs.failure();
}

// A dispatch is one pipeline, and the draw that it feeds is another.
size_t distinct_binaries(const Plan& plan, const DeviceInfo& device) {
  std::vector<std::vector<StageCode>> distinct;
  for (size_t step = 0; step < plan.steps.size(); ++step) {
    const Outcome<StepCode> code = write_step(plan, step, device);
    std::array<std::vector<StageCode>, 2> pipelines;
    for (size_t i = 0; code && i < code->stages.size(); ++i) {
      pipelines.at(plan.stages[i].stage() == Stage::compute ? 0 : 1)
          .push_back(code->stages[i].code);
    }
    for (const std::vector<StageCode>& pipeline : pipelines) {
      if (!pipeline.empty() && std::ranges::count(distinct, pipeline) == 0) {
        distinct.push_back(pipeline);
      }
    }
  }
  return distinct.size();
}

GoalRow verifying(const std::vector<ReadyShader>& shaders) {
  GoalRow row{"`verify`", "one device, and one pipeline for each distinct binary"};
  size_t binaries = 0;
  size_t pipelines = 0;
  size_t probes = 0;
  uint32_t most_devices = 0;
  for (const auto& [request, plan, inputs] : shaders) {
    Runner runner;
    const Outcome<DeviceInfo> device = runner.device();
    if (!device) {
      row.measured = device.failure().message();
      return row;
    }
    const Verification verification =
        verify(runner, request, plan, inputs, {.timeout_seconds = timeout_seconds});
    binaries += distinct_binaries(plan, *device) + verification.cross_checks;
    pipelines += runner.counts().pipelines_built - verification.probes;
    probes += verification.probes;
    most_devices = std::max(most_devices, runner.counts().devices_opened);
  }
  row.record(fmt::format("devices in a run: {}; {} pipelines for {} binaries, over {} shaders; {} "
                         "more to check for races, or to probe a shader that showed no output",
                         most_devices, pipelines, binaries, shaders.size(), probes),
             most_devices == 1 && pipelines == binaries);
  return row;
}

struct PickCost {
  double plain_draws = 0;
  uint32_t pipelines = 0;
};

// Empty if the middle of the picture cannot be traced.
std::optional<PickCost> second_pick(Runner& runner, const ReadyShader& shader) {
  trace::DebugTarget target{runner, shader.plan, shader.inputs, Stage::fragment};
  target.timeout = timeout_seconds;
  const Outcome<trace::Recorder> recorder = trace::Recorder::make(target);
  const Outcome<StepRun> plain =
      run_step(runner, shader.plan, shader.inputs, shader.plan.steps.size() - 1);
  const trace::Invocation first{target.extent()[0] / 2, target.extent()[1] / 2, 0};
  const trace::Invocation second{first[0] + 5, first[1] + 3, 0};
  if (!plain || !recorder || !recorder->record(target, first)) {
    return std::nullopt;
  }
  const uint32_t pipelines = runner.counts().pipelines_built;
  if (!recorder->record(target, second)) {
    return std::nullopt;
  }
  const double pick = best_time([&] { static_cast<void>(recorder->record(target, second)); });
  const double draw = best_time([&] { static_cast<void>(runner.run(plain->job.job)); });
  return PickCost{pick / draw, runner.counts().pipelines_built - pipelines};
}

GoalRow picking(const std::vector<ReadyShader>& shaders) {
  GoalRow row{"Tracing a second pixel", "no new pipeline, and at most twice a plain draw",
              "no fragment shader could be traced"};
  Runner runner;
  PickCost worst;
  size_t traced = 0;
  for (const ReadyShader& shader : shaders) {
    const bool has_pixels = shader.plan.chosen().stage() == Stage::fragment;
    if (const std::optional<PickCost> cost =
            has_pixels ? second_pick(runner, shader) : std::nullopt) {
      worst = {std::max(worst.plain_draws, cost->plain_draws), worst.pipelines + cost->pipelines};
      ++traced;
    }
  }
  if (traced > 0) {
    row.record(fmt::format("{} new pipelines; at worst {:.2f} plain draws, over {} shaders",
                           worst.pipelines, worst.plain_draws, traced),
               worst.pipelines == 0 && worst.plain_draws <= 2);
  }
  return row;
}

}  // namespace

void measure_device(const Suite& suite, Report& report) {
  std::vector<ReadyShader> shaders;
  for (const Sample& sample : suite.samples) {
    if (sample.source.text().size() > largest_bytes) {
      break;
    }
    if (Outcome<ReadyShader> ready = with_default_inputs(sample)) {
      shaders.push_back(*std::move(ready));
    }
  }
  report.rows.push_back(verifying(shaders));
  report.rows.push_back(picking(shaders));
}

}  // namespace shadestep::bench
