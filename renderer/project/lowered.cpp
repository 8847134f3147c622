#include "renderer/project/lowered.h"

#include <chrono>

#include "compiler/print/diff.h"
#include "renderer/scene/files.h"

namespace shadestep {
namespace {

double milliseconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

// Every device takes the default number of push constants, so most plans need none to be asked.
Outcome<Plan> plan_for_device(PlanRequest& request, const Scene& scene, Runner& runner) {
  Outcome<Plan> plan = make_plan(request, scene);
  if (!plan || !plan->failure) {
    return plan;
  }
  PlanRequest roomy = request;
  roomy.options.immediate_limit = UINT32_MAX;
  const Outcome<Plan> further = make_plan(roomy, scene);
  if (!further || further->steps.size() == plan->steps.size()) {
    return plan;
  }
  const Outcome<DeviceInfo> device = runner.device();
  if (!device || device->immediate_bytes <= request.options.immediate_limit) {
    return plan;
  }
  request.options.immediate_limit = device->immediate_bytes;
  return make_plan(request, scene);
}

void count_edits(Plan& plan) {
  for (Step& step : plan.steps) {
    if (step.applies_pass() && step.changed) {
      const PlannedStage& stage = plan.stage_to_show(step.tree);
      for (const Edit& edit : list_edits(stage.at(step.tree - 1), stage.at(step.tree))) {
        step.edits.added += edit.kind != EditKind::removed ? 1 : 0;
        step.edits.removed += edit.kind != EditKind::added ? 1 : 0;
      }
    }
  }
}

PlanRequest request_under(const Scene& scene, const CheckedText& text, LoweringOptions options) {
  options.target = scene.target.value_or(Target::vulkan);
  apply_scene(scene, text.checked.program, options);
  return {text.shader(), std::move(options)};
}

}  // namespace

std::shared_ptr<const CheckedText> check_text(std::shared_ptr<const Source> source,
                                              uint64_t revision) {
  const auto start = std::chrono::steady_clock::now();
  Checked checked = check(*source);
  return std::make_shared<CheckedText>(
      CheckedText{revision, std::move(source), std::move(checked), milliseconds_since(start)});
}

Outcome<std::shared_ptr<const CheckedText>> open_text(const std::string& path, const Scene& scene) {
  Outcome<Source> source = read_joined_source(path, scene.prepend);
  if (!source) {
    return source.failure();
  }
  return check_text(std::make_shared<const Source>(*std::move(source)));
}

Outcome<std::shared_ptr<const Lowered>> lower_text(const std::shared_ptr<const CheckedText>& text,
                                                   LoweringOptions options, const Scene& scene,
                                                   Runner& runner) {
  const auto start = std::chrono::steady_clock::now();
  PlanRequest request = request_under(scene, *text, std::move(options));
  const std::optional<Failure> unread = load_partners(scene, request);
  Outcome<Plan> plan = unread ? *unread : plan_for_device(request, scene, runner);
  if (!plan) {
    return plan.failure();
  }
  const double milliseconds = text->milliseconds + milliseconds_since(start);
  count_edits(*plan);
  return std::make_shared<const Lowered>(
      Lowered{text, std::move(request), *std::move(plan), milliseconds});
}

LoweredEntry lower_entry(const CheckedText& text, LoweringOptions options, const Scene& scene) {
  PlanRequest request = request_under(scene, text, std::move(options));
  LoweredEntry entry{lower(text.checked.program, request.options)};
  entry.shares_immediates = entry.lowering.stage != Stage::compute &&
                            !entry.lowering.steps.back().facts.immediates.empty();
  entry.partner_failure = load_partners(scene, request);
  if (entry.shares_immediates) {
    request.options = entry.lowering.options;
    if (const Outcome<Plan> plan = make_plan(request, scene)) {
      request.options.immediate_start = plan->chosen().lowering.options.immediate_start;
      entry.lowering = lower(text.checked.program, request.options);
    }
  }
  return entry;
}

}  // namespace shadestep
