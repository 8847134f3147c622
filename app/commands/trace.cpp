// `shadestep trace`: every value of one invocation, as the device computed it.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "app/commands/trace/whole_group.h"
#include "app/flags/command_line.h"
#include "app/flags/frame_flags.h"
#include "app/flags/history_flags.h"
#include "app/flags/opening.h"
#include "app/flags/scene_flags.h"
#include "app/flags/shader_flags.h"
#include "app/reports/hazard_report.h"
#include "app/reports/history_report.h"
#include "app/reports/report.h"
#include "app/reports/trace_report.h"
#include "renderer/history/wording.h"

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
    {{"--pixel", "X,Y", "The pixel to trace, from the top left. In a frame, by its last writer"},
     Stage::fragment,
     2,
     2},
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

// The selected call, which has been reached.
DebugTarget debug_target(const Arguments& arguments, const Project& project, Stage stage) {
  needed(project.plan().failure);
  return {project.runner(),
          project.plan(),
          *project.inputs(),
          stage,
          arguments.has("--until") || arguments.has("--optimise")
              ? std::optional(project.plan().steps.size() - 1)
              : std::nullopt,
          project.setup().discard,
          project.setup().timeout};
}

ExitStatus print_hazards(const Arguments& arguments, Project& project) {
  findings::FrameSearchOptions options;
  if (const std::vector<uint32_t> calls = calls_to_visit(arguments, project);
      arguments.has(call_flag().name) || arguments.has("--entry")) {
    needed(project.select(calls.front()));
    options.calls = calls;
  }
  const findings::FrameHazards all = find_frame_hazards(project, options);
  const ExitStatus written = write_report(
      arguments.has("--json")
          ? json_line(hazards_json(all))
          : hazards_text(all.each_once(), false) +
                (all.failure && all.found.empty() && all.unchecked.empty() ? ""
                                                                           : hazards_summary(all)));
  const ExitStatus failed =
      all.failure ? report(*all.failed_source, *all.failure) : ExitStatus::success;
  // An error in what did run is the answer, whatever the device could not run.
  const bool has_error = std::ranges::any_of(all.found, &findings::FoundHazard::is_error) &&
                         failed != ExitStatus::device_error;
  return written != ExitStatus::success ? written : has_error ? ExitStatus::shader_error : failed;
}

// `found_by` is the history that led to the pick, if one did.
ExitStatus print_trace(const Arguments& arguments, const Project& project,
                       const history::InvocationPick& pick,
                       const history::History* found_by = nullptr) {
  const DebugTarget target = debug_target(arguments, project, pick.stage);
  if (const std::optional<WorkgroupQuestion> question = read_workgroup_question(arguments)) {
    return print_workgroup(*question, target, pick.invocation, arguments.has("--json"));
  }
  const Trace trace = needed(needed(Recorder::make(target)).record(target, pick.invocation));
  const std::optional<size_t> meant = arguments.has("--which")
                                          ? read_numbers(arguments, which_flag).front()
                                      : found_by != nullptr ? pick.recording_in(trace)
                                                            : trace.main();
  if (!meant) {
    throw Failure(FailureKind::usage, history::unrecorded_text(trace) + "; --which picks of those");
  }
  const size_t which = *meant;
  if (which >= trace.recordings.size()) {
    throw Failure(FailureKind::usage,
                  fmt::format("--which takes a number below {} here", trace.recordings.size()));
  }
  report(project.source(), trace.run.warnings);
  const bool as_json = arguments.has("--json");
  std::string text = as_json ? trace_json(trace, which) : trace_text(trace, which, target.stage);
  if (found_by != nullptr) {
    text = as_json ? with_writer_json(*found_by, text) : with_writer_text(*found_by, text);
  }
  const ExitStatus status = write_report(text);
  needed(trace.run.fault);
  return status;
}

ExitStatus print_answer(const Arguments& arguments, Project& project, const history::Query& query) {
  const history::History found = needed(find_history(project, query));
  if (arguments.has(history_flag().name)) {
    return write_report(arguments.has("--json") ? history_json(found) : history_text(found));
  }
  const history::CallTouch* touch = found.touch_to_trace();
  if (touch == nullptr) {
    throw Failure(FailureKind::usage,
                  fmt::format("there is no invocation to trace: {}; --history tells more",
                              writer_text(found)));
  }
  needed(history::go_to_frame(project, touch->frame_number));
  needed(project.select(touch->call));
  return print_trace(arguments, project, *touch->pick(), &found);
}

void check_flags(const Arguments& arguments) {
  const auto given = [&](const PickFlag& each) { return arguments.has(each.flag.name); };
  const bool of_element = arguments.has(element_flag().name);
  const auto picks = std::ranges::count_if(pick_flags, given) +
                     (arguments.has("--hazards") ? 1 : 0) + (of_element ? 1 : 0);
  // A function is called only once, and a workgroup is the first unless one is picked.
  const bool needs_pick = !read_workgroup_question(arguments) && !arguments.has("--function");
  if (picks > 1 || (picks == 0 && needs_pick)) {
    throw Failure(FailureKind::usage,
                  "give one of --pixel X,Y, --vertex N, --invocation X,Y,Z, --element NAME[I] and "
                  "--hazards");
  }
  for (const Flag& flag : history_flags()) {
    const bool fits_element = flag.name == element_flag().name || flag.name == history_flag().name;
    if (arguments.has(flag.name) && !arguments.has("--pixel") && !(fits_element && of_element)) {
      throw Failure(FailureKind::usage, fmt::format("{} needs --pixel X,Y{}", flag.name,
                                                    fits_element ? " or --element NAME[I]" : ""));
    }
  }
}

std::optional<history::InvocationPick> read_pick(const Arguments& arguments) {
  for (const PickFlag& pick : pick_flags) {
    if (arguments.has(pick.flag.name)) {
      return history::InvocationPick{pick.stage, read_numbers(arguments, pick)};
    }
  }
  return std::nullopt;
}

// Unless a call is named, the workgroup is one of a frame's last dispatch.
std::optional<uint32_t> dispatch_for_workgroup(const Arguments& arguments, const Project& project) {
  if (!arguments.has("--workgroup") || arguments.has("--races") ||
      arguments.has(call_flag().name) || arguments.has("--entry") || project.is_lone_shader()) {
    return std::nullopt;
  }
  const std::vector<JobCall>& calls = project.frame()->job.calls;
  for (auto call = static_cast<uint32_t>(calls.size()); call-- > 0;) {
    if (std::holds_alternative<Dispatch>(calls[call])) {
      return call;
    }
  }
  return std::nullopt;
}

ExitStatus trace_project(const Arguments& arguments, Project& project,
                         const std::optional<history::InvocationPick>& pick) {
  if (project.setup().lowered) {
    needed(project.plan().failure);
  }
  if (arguments.has("--hazards")) {
    return print_hazards(arguments, project);
  }
  const bool of_pixel = pick && pick->stage == Stage::fragment;
  if (const std::optional<history::Query> query = read_query(
          arguments, project, of_pixel ? std::optional(pick->invocation) : std::nullopt)) {
    return print_answer(arguments, project, *query);
  }
  if (const std::optional<uint32_t> dispatch = dispatch_for_workgroup(arguments, project)) {
    needed(project.select(*dispatch));
  }
  needed(!project.setup().lowered ? has_no_shader(arguments)
         : arguments.has(call_flag().name)
             ? project.select(calls_to_visit(arguments, project).front())
             : project.reach_call());
  return print_trace(arguments, project,
                     pick.value_or(history::InvocationPick{project.plan().chosen().stage()}));
}

ExitStatus run_trace(const Arguments& arguments) {
  check_flags(arguments);
  const std::optional<history::InvocationPick> pick = read_pick(arguments);
  Project project;
  ExitStatus status = open_project(arguments, project).status;
  status = status == ExitStatus::success ? reach_frame(arguments, project) : status;
  try {
    return status == ExitStatus::success ? trace_project(arguments, project, pick) : status;
  } catch (const Failure& failure) {
    return report(project, failure);
  }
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
                  "List data races, undefined results and other hazards, in every call"},
                 json_flag()},
                history_flags(),
                workgroup_flags(),
                shader_flags(),
                scene_flags(),
                device_flags()},
      .run = run_trace};
}

}  // namespace shadestep::commands
