// `shadestep cost`: instructions and registers at each step, the device's time, and how often each
// line ran.

#include "app/flags/command_line.h"
#include "app/flags/opening.h"
#include "app/flags/scene_flags.h"
#include "app/reports/cost_report.h"

namespace shadestep::commands {
namespace {

// What was measured has been printed. It is no failure that a machine has no GPU's compiler, unless
// one was asked for.
ExitStatus report_unmeasured(const Arguments& arguments, const Project& project,
                             const cost::Costs& costs) {
  std::optional<Failure> first = project.plan().failure;
  const auto note = [&](const auto& outcome) {
    if (!outcome && !first) {
      first = outcome.failure();
    }
  };
  if (costs.code->failure && !arguments.has(gpu_flag().name)) {
    warn(costs.code->failure->message());
  } else if (costs.code->failure) {
    first = first ? first : costs.code->failure;
  } else {
    note(costs.code->steps.back().second);
  }
  note(*costs.lines);
  note(costs.times->steps.back().second);
  return first ? report(project, *first) : ExitStatus::success;
}

ExitStatus run_cost(const Arguments& arguments) {
  std::optional<cost::Costs> earlier;
  if (const std::optional<std::string> path = arguments.value("--since")) {
    earlier = needed(read_costs(*path));
  }
  Project project;
  if (const ExitStatus status = prepare(arguments, project); status != ExitStatus::success) {
    return status;
  }
  const Outcome<cost::OpenGpu> gpu =
      cost::open_gpu(needed(read_machine(arguments)), project.runner());
  if (!gpu && gpu.failure().kind == FailureKind::usage) {
    return report(gpu.failure());
  }
  const cost::Costs costs = measure_costs(project, gpu, [] { return true; });
  if (earlier && earlier->code->gpu.name != costs.code->gpu.name) {
    warn("the earlier costs are of another GPU, so instructions and registers are not compared");
  }
  if (earlier && earlier->times->device != costs.times->device) {
    warn("the earlier costs are of another device, so times are not compared");
  }
  const ExitStatus status = write_report((arguments.has("--json") ? costs_json : costs_text)(
      project.plan(), costs, earlier ? &*earlier : nullptr));
  return status == ExitStatus::success ? report_unmeasured(arguments, project, costs) : status;
}

}  // namespace

Subcommand cost_command() {
  return {
      .name = "cost",
      .summary = "Measure each step's instructions, registers and time, and count each line's runs",
      .example = "shadestep cost shader.wgsl --gpu navi21",
      .flags = {{gpu_flag(),
                 {"--since", "FILE.json", "Compare with what `cost --json` printed earlier"},
                 json_flag()},
                shader_flags(),
                scene_flags(),
                device_flags()},
      .run = run_cost};
}

}  // namespace shadestep::commands
