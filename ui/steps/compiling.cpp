#include "ui/steps/compiling.h"

#include <algorithm>
#include <chrono>

namespace shadestep::ui {
namespace {

using Stopwatch = std::chrono::steady_clock;

double milliseconds_since(Stopwatch::time_point start) {
  return std::chrono::duration<double, std::milli>(Stopwatch::now() - start).count();
}

std::shared_ptr<const CheckedText> check_text(const CompileRequest& request) {
  const auto start = Stopwatch::now();
  return std::make_shared<CheckedText>(CheckedText{
      request.revision, request.source, check(*request.source), milliseconds_since(start)});
}

// An edit may have renamed the entry point that was chosen.
std::string entry_to_lower(const Program& program, const std::string& chosen) {
  const bool exists = std::ranges::any_of(
      program.entry_points(), [&](Function entry) { return program.name(entry) == chosen; });
  return exists ? chosen : default_entry(program);
}

Outcome<PlanRequest> plan_request(const CheckedText& text, const CompileRequest& request) {
  const Scene& scene = request.scene;
  PlanRequest result{.shader = {text.source, text.checked.program}, .options = request.options};
  result.options.target = scene.target.value_or(Target::vulkan);
  result.options.entry = entry_to_lower(text.checked.program, scene.entry);
  if (auto failure = load_partners(scene, result)) {
    return *failure;
  }
  return result;
}

EditCount count_edits(const Plan& plan, size_t step) {
  EditCount count;
  if (step > 0 && plan.steps[step].changed) {
    const PlannedStage& stage = stage_to_show(plan, step);
    for (const Edit& edit : list_edits(stage.at(step - 1), stage.at(step))) {
      count.added += edit.kind != EditKind::removed ? 1 : 0;
      count.removed += edit.kind != EditKind::added ? 1 : 0;
    }
  }
  return count;
}

Outcome<Lowered> lower_text(const std::shared_ptr<const CheckedText>& text,
                            const CompileRequest& request) {
  const auto start = Stopwatch::now();
  const Outcome<PlanRequest> wanted = plan_request(*text, request);
  Outcome<Plan> plan = wanted ? make_plan(*wanted, request.scene) : wanted.failure();
  if (!plan) {
    return plan.failure();
  }
  Lowered lowered{
      text, *wanted, *std::move(plan), {}, text->milliseconds + milliseconds_since(start)};
  for (size_t step = 0; step < lowered.plan.steps.size(); ++step) {
    if (!lowered.plan.steps[step].glslang) {
      lowered.counts.push_back(count_edits(lowered.plan, step));
    }
  }
  return lowered;
}

void prepare_view(Compiled& compiled, std::string_view name) {
  const Lowered& lowered = *compiled.lowered;
  const auto found = std::ranges::find(lowered.plan.steps, name, &PlannedStep::name);
  compiled.prepared_step =
      std::min(static_cast<size_t>(found - lowered.plan.steps.begin()), lowered.last_pass());
  compiled.prepared_view =
      std::make_shared<StepView>(view_step(lowered.plan, *compiled.prepared_step));
}

}  // namespace

bool CompileRequest::same_choices(const CompileRequest& other) const {
  return shader == other.shader && scene.entry == other.scene.entry &&
         scene.target == other.scene.target && same_plan(scene, other.scene) &&
         options.skip == other.options.skip && options.with == other.options.with &&
         options.overrides == other.options.overrides;
}

Compiled Compiler::compile(const CompileRequest& request,
                           const std::function<bool()>& should_stop) {
  if (last_.shader != request.shader) {
    last_ = {.shader = request.shader};
  }
  if (!last_.text || last_.text->revision != request.revision) {
    last_.text = check_text(request);
  }
  last_.failure.reset();
  // While the text has errors, another target or entry point is tried on the last good text.
  const bool valid = last_.text->checked.valid;
  if (valid && should_stop()) {
    Compiled unfinished = last_;
    unfinished.abandoned = true;
    unfinished.failure = Failure(FailureKind::usage, "the lowering was cancelled");
    return unfinished;
  }
  if (valid || (last_.lowered && !request.same_choices(lowered_for_))) {
    Outcome<Lowered> lowered = lower_text(valid ? last_.text : last_.lowered->text, request);
    if (lowered) {
      last_.lowered = std::make_shared<Lowered>(*std::move(lowered));
      lowered_for_ = request;
      prepare_view(last_, request.step);
    } else if (valid) {
      last_.failure = lowered.failure();
    }
  }
  return last_;
}

}  // namespace shadestep::ui
