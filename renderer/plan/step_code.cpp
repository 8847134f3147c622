// Writes each stage of a step as guarded SPIR-V.

#include <algorithm>

#include "compiler/spirv/writer.h"
#include "renderer/plan/optimiser_steps.h"
#include "renderer/plan/step_job.h"

namespace shadestep {
namespace {

// Each stage reports into a buffer of its own.
constexpr uint32_t status_bindings = 3;

BindingPoint unused_binding(const Plan& plan, uint32_t nth) {
  for (BindingPoint point;; ++point.binding) {
    const bool taken = std::ranges::any_of(plan.stages, [&](const PlannedStage& stage) {
      return std::ranges::count(stage.interface.resources, point, &Resource::point) != 0 ||
             std::ranges::count(stage.lowering.steps.back().facts.samplers, point,
                                &CombinedSampler::point) != 0;
    });
    if (!taken && nth-- == 0) {
      return point;
    }
  }
}

// A driver's own limit, which also counts each loop's last test, must never be reached.
uint32_t largest_loop_budget(const DeviceInfo& device) {
  return device.loop_limit ? *device.loop_limit / 32 * 15 : UINT32_MAX;
}

// Small enough that an endless loop ends well before the timeout.
uint32_t loop_budget(const DeviceInfo& device, Stage stage, const Plan& plan) {
  const uint32_t usual = stage == Stage::compute ? 1U << 22U
                         : device.kind == "CPU"  ? 1U << 15U
                                                 : 1U << 20U;
  return std::min(plan.loop_budget.value_or(usual), largest_loop_budget(device));
}

uint32_t subgroup_size(Function entry) {
  const Attribute size = entry.attribute(AttributeKind::subgroup_size);
  return size ? size.number() : 0;
}

std::optional<LoopGuard> loop_guard(const DeviceGuards& guards, const Guarded& guarded) {
  if (!guarded.counts_loops) {
    return std::nullopt;
  }
  return LoopGuard{*guards.status, guards.loop_budget, guarded.hurries, guarded.can_be_tried};
}

Blob first_status(const Guarded& guarded) {
  std::vector<uint32_t> words(sizeof(GuardStatus) / sizeof(uint32_t));
  words.insert(words.end(), guarded.tables.begin(), guarded.tables.end());
  return Blob::of(words);
}

Outcome<WrittenStage> write_stage(const Plan& plan, const PlannedStage& stage, const Step& step,
                                  const DeviceInfo& device, const JobOptions& options) {
  Program program = stage.at(step.tree).program;
  try {
    program = options.transform ? options.transform(stage, program) : program;
  } catch (const Unsupported& error) {
    return Failure(FailureKind::unsupported, error.diagnostic());
  } catch (const CompileError& error) {
    return Failure(FailureKind::invalid, error.diagnostic());
  }
  // What an instrumented invocation reports must not depend on when it ran.
  DeviceGuards guards{.loop_budget = loop_budget(device, stage.stage(), plan),
                      .hurries_after_report = !options.transform,
                      // The lavapipe that cuts loops also keeps nothing that it compiled so.
                      .hides_uniforms = device.loop_limit.has_value()};
  if (stage.stage() == Stage::compute ||
      (stage.stage() == Stage::vertex ? device.vertex_stores : device.fragment_stores)) {
    guards.status = unused_binding(plan, static_cast<uint32_t>(stage.stage()));
  }
  if (options.guarded && !options.transform) {
    guards.unrolled_loops = unrolled_loops(plan, stage, step);
  }
  // With no line numbers, so that an edit elsewhere in the file needs no new pipeline.
  const Outcome<SpirvModule> ours =
      write_spirv(program, stage.lowering.options,
                  {.discard = options.discard,
                   .guards = options.guarded ? std::optional(guards) : std::nullopt,
                   .runs_unguarded = !options.guarded});
  const Outcome<SpirvModule> module =
      stage.origin == StageOrigin::generated ? ours : binary_to_run(plan.steps, step, ours);
  if (!module) {
    return module.failure();
  }
  const Guarded& guarded = ours->guarded;
  return WrittenStage{{Blob::of(module->words), module->entry, loop_guard(guards, guarded)},
                      guarded.uses_status ? guards.status : std::nullopt,
                      first_status(guarded),
                      guarded.loops,
                      guarded.indices,
                      guards.loop_budget,
                      subgroup_size(guarded.entry),
                      guards.loop_budget < largest_loop_budget(device)};
}

}  // namespace

BindingPoint free_binding(const Plan& plan, uint32_t nth) {
  return unused_binding(plan, status_bindings + nth);
}

Outcome<StepCode> write_step(const Plan& plan, size_t step, const DeviceInfo& device,
                             const JobOptions& options) {
  StepCode code{.step = plan.steps[step].run};
  for (const PlannedStage& stage : plan.stages) {
    if (const auto foreign = options.foreign.find(stage.stage());
        foreign != options.foreign.end()) {
      code.stages.push_back({foreign->second});
      continue;
    }
    Outcome<WrittenStage> written =
        write_stage(plan, stage, plan.steps[code.step], device, options);
    if (!written) {
      return in_stage(stage, written.failure());
    }
    code.stages.push_back(*std::move(written));
  }
  return code;
}

}  // namespace shadestep
