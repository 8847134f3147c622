// From a checked shader to a whole pipeline: the chosen entry point, the stages that run beside it,
// and each one's lowering. From there:
//
//   Plan + Scene -> Inputs (inputs/inputs.h);  Plan + Inputs + step -> Job (step_job.h) -> run.h
//
// At any step, every stage that the user wrote stands at that step.

#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "renderer/inputs/stages.h"
#include "renderer/plan/steps.h"
#include "renderer/scene/scene.h"

namespace shadestep {

struct Plan : PlannedStages {
  Target target = Target::vulkan;
  std::vector<Step> steps;
  // Why the steps end early, and the name of the one that failed. Those before it still run.
  std::optional<Failure> failure;
  std::string failed_step;
  std::optional<uint32_t> loop_budget;  // The scene's.

  // The index of the last step that holds a tree and runs.
  size_t last_pass() const;
  // The steps that have a way to run.
  std::vector<const Step*> steps_that_run() const;
  // The chosen stage, unless the pass that made a tree changes only another from the same file.
  const PlannedStage& stage_to_show(size_t tree) const;
  // Ends the steps before this one.
  void fail_at(size_t step, Failure why);
};

struct PlanRequest {
  Shader shader;
  // Its entry and target are final, whatever the scene says. Its overrides win over the scene's,
  // and those that have neither a value nor a default are guessed. `until` names a WayToRun.
  LoweringOptions options;
  // The files that Scene::partners names.
  std::optional<Shader> vertex_file;
  std::optional<Shader> fragment_file;
  // In place of the target's.
  std::optional<std::vector<const Pass*>> passes;
};

// Spans in failures are in the request's own shader; a second file's place is in the message.
Outcome<Plan> make_plan(const PlanRequest& request, const Scene& scene);
// One stage at any step, as SPIR-V with no guards and no line numbers: `binary_of` its tree. To
// compare it with the step before, ask for `plan.steps[*step.previous_run]`.
Outcome<SpirvModule> module_at(const Plan& plan, const PlannedStage& stage, const Step& step,
                               DiscardMode discard = DiscardMode::kill);
// Whether a plan made for one scene also serves the other.
bool same_plan(const Scene& a, const Scene& b);

// Adds the scene's entry point and overrides, where the options have none and the shader has them.
void apply_scene(const Scene& scene, const Program& program, LoweringOptions& options);
// What to open on where nobody has chosen: the last fragment entry that has a colour output, or
// else the last of any kind. Empty if there is none.
std::string default_entry(const Program& program);

// For a failure in a second file, whose place the message then names.
Failure with_place(const Source& source, FailureKind kind, const Diagnostic& diagnostic);
// `failure`, of this stage, as make_plan reports it.
Failure in_stage(const PlannedStage& stage, Failure failure);

}  // namespace shadestep
