// Lowers every stage of a pipeline, and lists the steps that they have in common.

#include "renderer/plan/plan.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/pipeline/own_pass.h"
#include "compiler/pipeline/pipeline.h"
#include "renderer/inputs/overrides.h"
#include "renderer/plan/machine_steps.h"
#include "renderer/plan/optimiser_steps.h"
#include "renderer/plan/pairing.h"

namespace shadestep {
namespace {

using namespace guessing;

void settle_options(const PlanRequest& request, const Scene& scene,
                    std::vector<PlannedStage>& stages) {
  OverrideValues unclaimed = request.options.overrides;
  for (PlannedStage& stage : stages) {
    LoweringOptions& options = stage.lowering.options;
    if (stage.origin != StageOrigin::generated) {
      options = request.options;
      options.until.clear();
      options.overrides =
          settle_overrides(stage.shader.program, stage.interface, request.options.overrides, scene);
      std::erase_if(unclaimed,
                    [&](const auto& given) { return options.overrides.contains(given.first); });
    }
    options.entry = stage.interface.name;
  }
  // Lowering says what is wrong with a value that no file has an override for.
  std::ranges::find(stages, StageOrigin::chosen, &PlannedStage::origin)
      ->lowering.options.overrides.merge(unclaimed);
}

uint32_t end_of_first_group(std::span<const PlannedStage> stages) {
  uint32_t end = 0;
  for (const PlannedStage& stage : stages) {
    for (const Resource& resource : stage.interface.resources) {
      if (stage.stage() != Stage::compute && resource.point.group == 0) {
        end = std::max(end, resource.point.binding + 1);
      }
    }
  }
  return end;
}

// The two stages of a draw share one push-constant block. It holds the user's members of both, then
// what passes add for the vertex stage, then what they add for the fragment stage. So does group 0,
// to which combined samplers are added.
void lower_stages(std::vector<PlannedStage>& stages, std::span<const Pass* const> passes) {
  uint32_t next_binding = end_of_first_group(stages);
  uint64_t shared_end = 0;
  for (const PlannedStage& stage : stages) {
    if (stage.stage() != Stage::compute && stage.interface.immediates) {
      shared_end = std::max(shared_end, round_up(stage.interface.immediates->type.size(), 4));
    }
  }
  for (PlannedStage& stage : stages) {
    LoweringOptions options = stage.lowering.options;
    const bool draws = stage.stage() != Stage::compute;
    if (draws) {
      options.immediate_start = static_cast<uint32_t>(std::min<uint64_t>(shared_end, 1U << 30U));
      options.sampler_start = next_binding;
    }
    stage.lowering = lower(stage.shader.program, options,
                           stage.origin == StageOrigin::generated ? passes.first(0) : passes);
    if (draws) {
      for (const HostValue& value : stage.lowering.steps.back().facts.immediates) {
        shared_end = std::max<uint64_t>(shared_end, value.offset + 4);
      }
      for (const CombinedSampler& pair : stage.lowering.steps.back().facts.samplers) {
        next_binding = pair.point.binding + 1;
      }
    }
  }
}

// Overrides may decide these, so they are known only further on.
void settle_workgroup(PlannedStage& compute) {
  const Program& last = compute.lowering.steps.back().program;
  if (const std::vector<Function> entries = last.entry_points(); entries.size() == 1) {
    const Interface specialised = reflect(last, entries[0]);
    compute.interface.workgroup_size = specialised.workgroup_size;
    compute.interface.workgroup_bytes = specialised.workgroup_bytes;
  }
}

// Notes what each pass changed, and ends the steps at the first that failed in any stage.
void settle_steps(Plan& plan) {
  for (Step& step : plan.steps) {
    for (const PlannedStage& stage : plan.stages) {
      if (!step.applies_pass() || stage.origin == StageOrigin::generated) {
        continue;
      }
      if (step.tree >= stage.lowering.steps.size()) {
        return plan.fail_at(step.run, in_stage(stage, *stage.lowering.failure));
      }
      step.changed |= stage.at(step.tree).changed;
    }
  }
}

// All of them, wherever `until` stops.
Outcome<std::vector<const Pass*>> passes_of(const PlanRequest& request) {
  LoweringOptions whole = request.options;
  whole.until.clear();
  return request.passes ? *request.passes : plan_pipeline(whole);
}

}  // namespace

size_t Plan::last_pass() const {
  const auto last = std::find_if(steps.rbegin(), steps.rend(),
                                 [](const Step& step) { return !step.is_output(); });
  return last->run;
}

std::vector<const Step*> Plan::steps_that_run() const {
  std::vector<const Step*> running;
  for (const Step& step : steps) {
    if (step.way_to_run) {
      running.push_back(&step);
    }
  }
  return running;
}

const PlannedStage& Plan::stage_to_show(size_t tree) const {
  const auto other = std::ranges::find_if(stages, [&](const PlannedStage& stage) {
    return stage.origin == StageOrigin::same_file && stage.at(tree).changed;
  });
  return chosen().at(tree).changed || other == stages.end() ? chosen() : *other;
}

void Plan::fail_at(size_t step, Failure why) {
  failed_step = steps[step].name;
  failure = std::move(why);
  const Step failed = steps[step];
  steps.resize(step);
  // It stays in the list, where the user can switch it off.
  if (failed.is_own()) {
    add_step(steps, {.name = failed.name,
                     .explanation = failed.explanation,
                     .pass = failed.pass,
                     .failed = true});
    steps.back().previous_run.reset();
  }
}

Outcome<Plan> make_plan(const PlanRequest& request, const Scene& scene) {
  Outcome<std::vector<PlannedStage>> stages = choose_stages(request, scene.partners);
  if (!stages) {
    return stages.failure();
  }
  Outcome<std::vector<const Pass*>> passes = passes_of(request);
  Outcome<std::vector<Step>> steps =
      passes ? list_steps(request.options, *passes, request.shader.linked.get()) : passes.failure();
  if (!steps) {
    return steps.failure();
  }
  // No program is started for a step past `until`.
  std::erase_if(*passes, [&](const Pass* pass) {
    return pass->own != nullptr && std::ranges::count(*steps, pass, &Step::pass) == 0;
  });
  Plan plan;
  plan.steps = *std::move(steps);
  plan.stages = *std::move(stages);
  plan.target = request.options.target;
  plan.loop_budget = scene.loop_budget;
  settle_options(request, scene, plan.stages);
  lower_stages(plan.stages, *passes);
  for (PlannedStage& stage : plan.stages) {
    if (stage.stage() == Stage::compute) {
      settle_workgroup(stage);
    }
  }
  settle_steps(plan);
  settle_optimiser_steps(plan);
  if (request.options.machine_code && !plan.failure) {
    add_machine_steps(plan.steps);
  }
  return plan;
}

Outcome<SpirvModule> module_at(const Plan& plan, const PlannedStage& stage, const Step& step,
                               DiscardMode discard) {
  Outcome<SpirvModule> module =
      write_spirv(stage.at(step.tree).program, stage.lowering.options, {.discard = discard});
  if (stage.origin == StageOrigin::generated) {
    return module;
  }
  return binary_of(plan.steps, step, std::move(module));
}

bool same_plan(const Scene& a, const Scene& b) {
  // A guessed override may be the picture's width or height.
  return a.entry == b.entry && a.target == b.target && a.prepend == b.prepend && a.links_like(b) &&
         a.partners == b.partners && a.overrides == b.overrides && a.size == b.size &&
         a.loop_budget == b.loop_budget;
}

void apply_scene(const Scene& scene, const Program& program, LoweringOptions& options) {
  if (options.entry.empty() && choose_entry(program, scene.entry)) {
    options.entry = scene.entry;
  }
  options.overrides.merge(settle_overrides(program, {}, options.overrides, scene));
}

std::string default_entry(const Program& program) {
  Function best;
  const auto shows_colour = [](Function entry) {
    return entry.stage() == Stage::fragment && entry.return_type_name();
  };
  for (const Function entry : program.entry_points()) {
    best = !best || shows_colour(entry) || !shows_colour(best) ? entry : best;
  }
  return best ? std::string(program.name(best)) : "";
}

Failure with_place(const Source& source, FailureKind kind, const Diagnostic& diagnostic) {
  if (is_own_fault(diagnostic)) {
    return {kind, diagnostic};
  }
  if (diagnostic.span.empty()) {
    return {kind, diagnostic.message};
  }
  const Place place = source.place(diagnostic.span.begin);
  return {kind,
          fmt::format("{}:{}:{}: {}", place.file, place.line, place.column, diagnostic.message)};
}

Failure in_stage(const PlannedStage& stage, Failure failure) {
  const bool own = stage.origin == StageOrigin::chosen || stage.origin == StageOrigin::same_file;
  return own ? std::move(failure)
             : with_place(*stage.shader.source, failure.kind, failure.diagnostic);
}

}  // namespace shadestep
