#include "renderer/trace/probed_step.h"

#include <fmt/core.h>

#include <algorithm>

namespace shadestep::trace {
namespace {

Area overlap(Area a, Area b) {
  const uint32_t x = std::max(a.x, b.x);
  const uint32_t y = std::max(a.y, b.y);
  return {x, y, std::max(x, std::min(a.x + a.width, b.x + b.width)) - x,
          std::max(y, std::min(a.y + a.height, b.y + b.height)) - y};
}

}  // namespace

const PlannedStage& DebugTarget::traced() const {
  return plan.find(stage) != nullptr ? *plan.find(stage) : plan.chosen();
}

const Program& DebugTarget::program() const {
  return traced().at(plan.steps[step.value_or(0)].tree).program;
}

Invocation DebugTarget::extent() const {
  if (stage == Stage::fragment) {
    return {inputs.size[0], inputs.size[1], 1};
  }
  if (stage == Stage::vertex) {
    return {inputs.draw->elements[0], inputs.draw->elements[1], 1};
  }
  Invocation size = traced().interface.workgroup_size;
  for (size_t axis = 0; axis < size.size(); ++axis) {
    size[axis] *= inputs.dispatch->workgroups[axis];
  }
  return size;
}

Outcome<StepCode> write_probed(const DebugTarget& target,
                               const std::function<Program(const ProbeSetup&)>& instrument) {
  const PlannedStage& chosen = target.traced();
  const Stage stage = target.stage;
  if (chosen.stage() != stage || chosen.origin == StageOrigin::generated) {
    const PlannedStage& own = target.plan.chosen();
    return Failure(FailureKind::usage,
                   fmt::format("there is no {} shader to trace: '{}' is a {} entry point",
                               spelling(stage), own.interface.name, spelling(own.stage())));
  }
  const Outcome<DeviceInfo> device = target.runner.device();
  if (!device) {
    return device.failure();
  }
  if ((stage == Stage::vertex && !device->vertex_stores) ||
      (stage == Stage::fragment && !device->fragment_stores)) {
    return Failure(
        FailureKind::unsupported,
        fmt::format(
            "{} lacks {}, so a {} shader cannot record itself there", device->name,
            stage == Stage::vertex ? "vertexPipelineStoresAndAtomics" : "fragmentStoresAndAtomics",
            spelling(stage)));
  }
  const ProbeSetup setup{target.program(), chosen.lowering.options, !target.step,
                         free_binding(target.plan)};
  const JobOptions options{.discard = target.discard,
                           .transform = [&](const PlannedStage& each, const Program& program) {
                             return &each == &chosen ? instrument(setup) : program;
                           }};
  return write_step(target.plan, target.step.value_or(target.plan.last_pass()), *device, options);
}

Outcome<ProbedRun> run_probed(const DebugTarget& target, const StepCode& code,
                              const std::vector<uint32_t>& report, std::optional<Area> only,
                              std::optional<Invocation> traced) {
  const ExtraBuffer buffer{free_binding(target.plan), Blob::of(report)};
  StepJob job = make_job(target.plan, target.inputs, code, {&buffer, 1});
  job.traced = traced;
  if (only) {
    std::optional<Area>& scissor = job.job.draw()->scissor;
    scissor = overlap(*only, scissor.value_or(*only));
    job.only = only;
  }
  Outcome<StepRun> run =
      run_job(target.runner, target.plan, target.inputs, std::move(job), target.timeout);
  if (!run) {
    return run.failure();
  }
  std::vector<uint32_t> words = run->result.buffers[run->job.extra_buffers.front()].as<uint32_t>();
  return ProbedRun{*std::move(run), std::move(words)};
}

// Vertices need no pixels, and would be counted again for each piece of a large picture.
Outcome<ProbedRun> run_for_all(const DebugTarget& target, const StepCode& code,
                               const std::vector<uint32_t>& report) {
  return run_probed(target, code, report,
                    target.stage == Stage::vertex ? std::optional(Area{0, 0, 1, 1}) : std::nullopt);
}

}  // namespace shadestep::trace
