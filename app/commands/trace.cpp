// `shadestep trace`: every value of one invocation, as the device computed it.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "app/flags/command_line.h"
#include "app/flags/opening.h"
#include "app/flags/scene_flags.h"
#include "app/flags/shader_flags.h"
#include "app/reports/report.h"
#include "app/reports/trace_report.h"
#include "renderer/inputs/typed_bytes.h"

namespace shadestep::commands {
namespace {

using namespace trace;

struct PickFlag {
  Flag flag;
  Stage stage;
  size_t least;
  size_t most;
};

constexpr auto pick_flags = std::to_array<PickFlag>({
    {{"--pixel", "X,Y", "The pixel to trace, from the top left"}, Stage::fragment, 2, 2},
    {{"--vertex", "N", "The vertex to trace"}, Stage::vertex, 1, 1},
    {{"--invocation", "X,Y,Z", "The compute invocation to trace, by its global id"},
     Stage::compute,
     1,
     3},
});
constexpr PickFlag which_flag{
    {"--which", "N", "One of several fragments on the pixel, or instances of the vertex"},
    Stage::fragment,
    1,
    1};

Invocation read_numbers(const Arguments& arguments, const PickFlag& pick) {
  const std::string text = *arguments.value(pick.flag.name);
  const std::vector<uint32_t> list = numbers_in<uint32_t>(text);
  if (list.size() < pick.least || list.size() > pick.most) {
    throw wrong_value(pick.flag.name, pick.flag.value, text);
  }
  Invocation numbers{};
  std::ranges::copy(list, numbers.begin());
  return numbers;
}

// In each stage that the user wrote.
ExitStatus print_hazards(const Arguments& arguments, DebugTarget target) {
  const Source& chosen = *target.plan.chosen().shader.source;
  std::vector<StageHazards> all;
  std::optional<Failure> fault;
  for (const PlannedStage& stage : target.plan.stages) {
    if (stage.origin == StageOrigin::generated) {
      continue;
    }
    target.stage = stage.stage();
    Outcome<Hazards> hazards = find_hazards(target);
    if (!hazards) {
      return report(chosen, hazards.failure());
    }
    fault = fault ? fault : hazards->fault;
    all.push_back({stage.stage(), stage.shader.source.get(), *std::move(hazards)});
  }
  const ExitStatus status =
      write_report(arguments.has("--json") ? hazards_json(all) : hazards_text(all));
  if (fault) {
    return report(chosen, *fault);
  }
  const bool found = std::ranges::any_of(
      all, [](const StageHazards& each) { return !each.hazards.found.empty(); });
  return found && status == ExitStatus::success ? ExitStatus::shader_error : status;
}

ExitStatus print_trace(const Arguments& arguments, const DebugTarget& target,
                       const Invocation& pick) {
  const Source& source = *target.plan.chosen().shader.source;
  const Outcome<Recorder> recorder = Recorder::make(target);
  const Outcome<Trace> trace = recorder ? recorder->record(target, pick) : recorder.failure();
  if (!trace) {
    return report(source, trace.failure());
  }
  const size_t which =
      arguments.has("--which") ? read_numbers(arguments, which_flag).front() : trace->main();
  if (which >= trace->recordings.size()) {
    throw Failure(FailureKind::usage,
                  fmt::format("--which takes a number below {} here", trace->recordings.size()));
  }
  report(source, trace->run.warnings);
  const ExitStatus status =
      write_report(arguments.has("--json") ? trace_json(*trace, which)
                                           : trace_text(*trace, which, target.stage));
  return trace->run.fault ? report(source, *trace->run.fault) : status;
}

ExitStatus run_trace(const Arguments& arguments) {
  const auto given = [&](const PickFlag& each) { return arguments.has(each.flag.name); };
  if (std::ranges::count_if(pick_flags, given) + (arguments.has("--hazards") ? 1 : 0) != 1) {
    return report(Failure(FailureKind::usage,
                          "give one of --pixel X,Y, --vertex N, --invocation X,Y,Z and --hazards"));
  }
  const auto* const pick = std::ranges::find_if(pick_flags, given);
  const Invocation numbers =
      pick != pick_flags.end() ? read_numbers(arguments, *pick) : Invocation{};
  Project project;
  if (const ExitStatus status = prepare(arguments, project); status != ExitStatus::success) {
    return status;
  }
  if (project.plan().failure) {
    return report(project.source(), *project.plan().failure);
  }
  const DebugTarget target{
      project.runner(),
      project.plan(),
      *project.inputs(),
      pick != pick_flags.end() ? pick->stage : project.plan().chosen().stage(),
      arguments.has("--until") ? std::optional(project.plan().steps.size() - 1) : std::nullopt,
      project.setup().discard,
      project.setup().timeout};
  return pick != pick_flags.end() ? print_trace(arguments, target, numbers)
                                  : print_hazards(arguments, target);
}

}  // namespace

Subcommand trace_command() {
  return {
      .name = "trace",
      .summary = "Print every value of one pixel, vertex or invocation, as the device computed it",
      .example = "shadestep trace shader.wgsl --pixel 40,17",
      .flags = {{pick_flags[0].flag,
                 pick_flags[1].flag,
                 pick_flags[2].flag,
                 which_flag.flag,
                 {"--hazards", "",
                  "List each NaN or Inf, index out of bounds and integer division by zero"},
                 json_flag()},
                shader_flags(),
                scene_flags(),
                device_flags()},
      .run = run_trace};
}

}  // namespace shadestep::commands
