#include "app/prepare.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/report.h"
#include "app/scene_flags.h"
#include "app/shader_flags.h"
#include "renderer/inputs/overrides.h"
#include "renderer/plan/simulation.h"

namespace shadestep {
namespace {

// Every device takes the default number of push constants, so most plans need none to be asked.
Outcome<Plan> plan_for_device(PlanRequest& request, const Scene& scene, Runner& runner) {
  Outcome<Plan> plan = make_plan(request, scene);
  if (plan && plan->failure) {
    const Outcome<DeviceInfo> device = runner.device();
    if (device && device->immediate_bytes > request.options.immediate_limit) {
      request.options.immediate_limit = device->immediate_bytes;
      return make_plan(request, scene);
    }
  }
  return plan;
}

// The name of the shader's variable at `GROUP:BINDING`, or by that name. Empty if there is none.
std::string_view variable_at(const Program& program, std::string_view key) {
  for (const Node global : program.globals()) {
    const auto variable = global.as<Variable>();
    if (global.is(Kind::var) && variable.attribute(AttributeKind::binding) &&
        (program.name(global) == key ||
         binding_key(describe_resource(program, variable).point) == key)) {
      return program.name(global);
    }
  }
  return "";
}

bool is_given(const Arguments& arguments, std::string_view flag, const std::string& key) {
  return std::ranges::any_of(arguments.values(flag),
                             [&](const std::string& text) { return text.starts_with(key + "="); });
}

// What only the shader can tell: which saved values a --buffer replaces, and which --set names an
// override.
void settle_flags(const Arguments& arguments, Scene& scene, PlanRequest& request) {
  const Program& program = request.shader.program;
  std::erase_if(scene.values, [&](const auto& value) {
    const auto& [path, numbers] = value;
    if (is_given(arguments, "--set", path)) {
      const Node global = program.find_global(path);
      const bool is_override = global && global.is(Kind::override_) && numbers.size() == 1;
      if (is_override) {
        request.options.overrides[path] = numbers[0];
      }
      return is_override;
    }
    return std::ranges::any_of(arguments.values("--buffer"), [&](const std::string& text) {
      const std::string key = text.substr(0, text.find('='));
      return key == path || variable_at(program, key) == path.substr(0, path.find_first_of(".["));
    });
  });
}

void warn_of_stale_choices(const Scene& scene, const Prepared& prepared) {
  const auto ignore = [](std::string_view key, std::string_view what) {
    warn(fmt::format("the scene's '{}' is ignored: the shader has no such {}", key, what));
  };
  if (!scene.entry.empty() && scene.entry != prepared.plan.chosen().interface.name) {
    ignore(scene.entry, "entry point");
  }
  for (const auto& saved : scene.overrides) {
    if (std::ranges::none_of(prepared.plan.stages, [&](const PlannedStage& stage) {
          return guessing::declares_override(stage.shader.program, saved.first);
        })) {
      ignore(saved.first, "override");
    }
  }
}

// A flag that fits nothing is a mistake, unless it is for a variable that this entry point happens
// not to use. A saved choice that has gone stale is only worth a warning.
std::optional<Failure> report_unused(const Arguments& arguments, const Prepared& prepared) {
  for (const auto& [key, why] : prepared.inputs.unused) {
    bool from_flag = false;
    for (const std::string_view flag : {"--set", "--buffer", "--texture"}) {
      if (!is_given(arguments, flag, key)) {
        continue;
      }
      const Program& program = prepared.request.shader.program;
      const std::string_view name = variable_at(program, key);
      const Type type =
          name.empty() ? Type{}
                       : describe_resource(program, program.find_global(name).as<Variable>()).type;
      if (flag == "--set" || !type ||
          (flag == "--buffer" ? type.is_handle() : !type.is(TypeKind::texture))) {
        return Failure(FailureKind::usage, fmt::format("{} {}: {}", flag, key, why));
      }
      from_flag = true;
    }
    warn(fmt::format("{}'{}' is ignored: {}", from_flag ? "" : "the scene's ", key, why));
  }
  return std::nullopt;
}

std::optional<Failure> plan_and_fill(const Arguments& arguments, Scene scene, Runner& runner,
                                     Prepared& prepared) {
  PlanRequest& request = prepared.request;
  settle_flags(arguments, scene, request);
  apply_scene(scene, request.shader.program, request.options);
  if (auto failure = load_partners(scene, request)) {
    return failure;
  }
  Outcome<Plan> plan = plan_for_device(request, scene, runner);
  if (!plan) {
    return plan.failure();
  }
  prepared.plan = *std::move(plan);
  Outcome<Inputs> inputs = make_inputs(prepared.plan, scene);
  if (!inputs) {
    return inputs.failure();
  }
  prepared.inputs = *std::move(inputs);
  warn_of_stale_choices(scene, prepared);
  if (auto failure = report_unused(arguments, prepared)) {
    return failure;
  }
  const Outcome<Simulation::Progress> reached = Simulation().catch_up(
      runner, prepared.plan, prepared.inputs, {prepared.discard, prepared.timeout});
  return reached ? std::nullopt : std::optional(reached.failure());
}

}  // namespace

Prepared prepare(const Arguments& given, Runner& runner) {
  const std::string& file = given.files.front();
  const Outcome<Scene> scene = read_scene(given, file);
  if (!scene) {
    return {.status = report(scene.failure())};
  }
  const Arguments arguments = with_scene(given, *scene);
  const Outcome<LoweringOptions> options = read_lowering_options(arguments);
  const Outcome<DiscardMode> discard = read_discard_mode(arguments);
  const Outcome<double> timeout = read_timeout(arguments);
  if (!options || !discard || !timeout) {
    return {.status = report(!options   ? options.failure()
                             : !discard ? discard.failure()
                                        : timeout.failure())};
  }
  LoadedShader loaded = load_shader(arguments, file);
  Prepared prepared{
      .status = loaded.status,
      .request = {{std::make_shared<const Source>(std::move(loaded.source)), loaded.program},
                  *options},
      .discard = *discard,
      .timeout = *timeout};
  if (prepared.status == ExitStatus::success) {
    if (const std::optional<Failure> failure = plan_and_fill(arguments, *scene, runner, prepared)) {
      prepared.status = report(prepared.source(), *failure);
    }
  }
  return prepared;
}

}  // namespace shadestep
