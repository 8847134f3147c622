#include "app/lowered_shader.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/report.h"
#include "app/scene_flags.h"
#include "renderer/plan/plan.h"

namespace shadestep {
namespace {

// Both stages of a draw share one push-constant block, so what passes add to it depends on the
// other stage. This gives the offsets that `run` and the window use.
uint32_t shared_immediate_start(const PlanRequest& request, const Scene& scene) {
  const Outcome<Plan> plan = make_plan(request, scene);
  return plan ? plan->chosen().lowering.options.immediate_start : 0;
}

void warn_of_unused_offsets(const Lowering& lowering) {
  const std::vector<HostValue>& added = lowering.steps.back().facts.immediates;
  for (const auto& [name, offset] : lowering.options.immediate_offsets) {
    if (std::ranges::count(added, name, &HostValue::name) == 0) {
      warn(fmt::format("--immediate-offset {}: no pass added a push constant of this name", name));
    }
  }
}

}  // namespace

std::vector<Flag> lowering_flags() {
  std::vector<Flag> flags = shader_flags();
  for (const Flag& flag : scene_flags()) {
    if (flag.name == "--scene" || flag.name.ends_with("-file")) {
      flags.push_back(flag);
    }
  }
  return flags;
}

LoweredShader lower_shader(const Arguments& given) {
  const std::string& file = given.files.front();
  const Outcome<Scene> scene = read_scene(given, file, SceneFiles::skip);
  if (!scene) {
    return {report(scene.failure())};
  }
  const Arguments arguments = with_scene(given, *scene);
  Outcome<LoweringOptions> options = read_lowering_options(arguments);
  if (!options) {
    return {report(options.failure())};
  }
  LoadedShader shader = load_shader(arguments, file);
  if (shader.status != ExitStatus::success) {
    return {shader.status};
  }
  apply_scene(*scene, shader.program, *options);
  Lowering lowering = lower(shader.program, *options);
  const bool shares_immediates =
      lowering.stage != Stage::compute && !lowering.steps.back().facts.immediates.empty();
  const bool names_partner = given.has("--vertex-file") || given.has("--fragment-file");
  if (shares_immediates || names_partner) {
    PlanRequest request{{std::make_shared<const Source>(shader.source), shader.program},
                        lowering.options};
    if (const std::optional<Failure> failure = load_partners(*scene, request)) {
      if (names_partner) {
        return {report(*failure)};
      }
      warn("the push constants' offsets leave out the scene's other stage: " + failure->message());
    }
    if (shares_immediates) {
      options->immediate_start = shared_immediate_start(request, *scene);
      lowering = lower(shader.program, *options);
    }
  }
  if (!lowering.failure && options->until.empty()) {
    warn_of_unused_offsets(lowering);
  }
  const ExitStatus status =
      lowering.failure ? report(shader.source, *lowering.failure) : ExitStatus::success;
  return {status, std::move(shader.source), std::move(lowering)};
}

}  // namespace shadestep
