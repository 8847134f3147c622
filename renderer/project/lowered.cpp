#include "renderer/project/lowered.h"

#include <algorithm>
#include <chrono>
#include <iterator>

#include "compiler/link/link.h"
#include "renderer/frame/building.h"
#include "renderer/inputs/overrides.h"
#include "renderer/plan/edit_count.h"
#include "renderer/project/elapsed.h"
#include "renderer/project/function_caller.h"

namespace shadestep {
namespace {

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

void count_each_steps_edits(Plan& plan) {
  for (Step& step : plan.steps) {
    if (step.applies_pass() && step.changed) {
      const PlannedStage& stage = plan.stage_to_show(step.tree);
      step.edits = count_edits(list_edits(stage.at(step.tree - 1), stage.at(step.tree)));
    }
  }
}

PlanRequest request_under(const Scene& scene, const CheckedText& text, LoweringOptions options) {
  options.target = scene.target.value_or(Target::vulkan);
  options.entry = text.caller ? text.caller->entry : options.entry;
  apply_scene(scene, text.checked.program, options);
  // In a frame, what is left out is guessed.
  if (options.entry.empty() && (scene.frame || text.linked->dialect == Dialect::compute_toys)) {
    options.entry = scene.entry.empty() ? default_entry(text.checked.program) : scene.entry;
  }
  return {text.shader(), std::move(options)};
}

std::optional<Failure> open_partners(const CheckedText& text, const Scene& scene,
                                     PlanRequest& request) {
  for (const auto& [path, partner] :
       {std::pair(&scene.partners.vertex_file, &request.vertex_file),
        std::pair(&scene.partners.fragment_file, &request.fragment_file)}) {
    if (!path->empty()) {
      Outcome<Shader> opened = open_partner(*path, scene, text.project);
      if (!opened) {
        return opened.failure();
      }
      *partner = *std::move(opened);
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<const Linked*> links_of(const PlanRequest& request) {
  std::vector<const Linked*> links{request.shader.linked.get()};
  for (const std::optional<Shader>* partner : {&request.vertex_file, &request.fragment_file}) {
    if (*partner) {
      links.push_back((*partner)->linked.get());
    }
  }
  return links;
}

std::vector<std::string> Lowered::loose_files() const {
  std::vector<std::string> files;
  for (const Linked* linked : text->project ? links_of(request) : std::vector<const Linked*>()) {
    std::ranges::move(text->project->loose_files(*linked, *text->linked),
                      std::back_inserter(files));
  }
  return files;
}

Outcome<std::shared_ptr<const Lowered>> lower_text(const std::shared_ptr<const CheckedText>& text,
                                                   LoweringOptions options, const Scene& chosen,
                                                   Runner& runner) {
  const Scene scene = scene_to_call(scene_to_plan(chosen), text.get());
  const auto start = std::chrono::steady_clock::now();
  PlanRequest request = request_under(scene, *text, std::move(options));
  const std::optional<Failure> unread = open_partners(*text, scene, request);
  Outcome<Plan> plan = unread ? *unread : plan_for_device(request, scene, runner);
  if (!plan) {
    return plan.failure();
  }
  const double milliseconds = text->milliseconds + milliseconds_since(start);
  count_each_steps_edits(*plan);
  return std::make_shared<const Lowered>(
      Lowered{text, std::move(request), *std::move(plan), milliseconds});
}

LoweredEntry lower_entry(const CheckedText& text, LoweringOptions options, const Scene& chosen) {
  const Scene scene = scene_to_call(scene_to_plan(chosen), &text);
  PlanRequest request = request_under(scene, text, std::move(options));
  LoweringOptions own = request.options;
  if (const auto function = choose_entry(text.checked.program, own.entry)) {
    const Interface stage{.name = own.entry, .stage = *function->stage()};
    own.overrides.merge(
        guessing::settle_overrides(text.checked.program, stage, own.overrides, scene));
  }
  LoweredEntry entry{lower(text.checked.program, own)};
  entry.shares_immediates = entry.lowering.stage != Stage::compute &&
                            !entry.lowering.steps.back().facts.immediates.empty();
  entry.partner_failure = open_partners(text, scene, request);
  if (entry.shares_immediates || !entry.lowering.steps.back().facts.samplers.empty()) {
    request.options.entry = entry.lowering.options.entry;
    // The optimiser moves nothing that is wanted here.
    PlanRequest plain = request;
    plain.options.optimise &= names_optimiser_step(plain.options.until);
    if (const Outcome<Plan> plan = make_plan(plain, scene)) {
      own.immediate_start = plan->chosen().lowering.options.immediate_start;
      own.sampler_start = plan->chosen().lowering.options.sampler_start;
      request.options.immediate_start = own.immediate_start;
      entry.lowering = lower(text.checked.program, own);
    }
  }
  entry.request = std::move(request);
  return entry;
}

}  // namespace shadestep
