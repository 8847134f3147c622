#include "app/commands/trace/whole_group.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "app/reports/workgroup_report.h"
#include "renderer/hazards/races.h"
#include "renderer/trace/recorder.h"
#include "renderer/trace/travel.h"
#include "renderer/workgroup/wording.h"

namespace shadestep::commands {
namespace {

using workgroup::MemoryLog;
using workgroup::MemoryRecorder;
using workgroup::TracedGroup;

ExitStatus print_memory(const WorkgroupQuestion& question, const trace::DebugTarget& target,
                        const TracedGroup& group, bool as_json) {
  const MemoryLog log = needed(needed(MemoryRecorder::make(target)).record(target, group));
  std::optional<uint32_t> phase;
  if (question.barrier) {
    const bool is_end = *question.barrier == UINT32_MAX;
    if (!log.cut_short.empty() && *question.barrier > log.barrier_count()) {
      throw Failure(FailureKind::unsupported, log.cut_short);
    }
    if (!is_end && *question.barrier > log.barrier_count()) {
      throw Failure(FailureKind::usage,
                    fmt::format("there is no barrier {}: the workgroup passes {}",
                                *question.barrier, log.barrier_count()));
    }
    phase = is_end ? log.barrier_count() : *question.barrier - 1;
  }
  const ExitStatus status =
      write_report(as_json ? memory_json(log, phase) : memory_text(log, phase));
  needed(log.fault);
  return status;
}

// As a breakpoint on that line of the shader's own file would stop.
size_t position_of_line(const trace::EventLog& recording, uint32_t line, uint32_t arrival) {
  const Source& source = *recording.step().source;
  const auto is_on_line = [&](uint32_t event) {
    return recording.line(event) == line &&
           recording.span(event).begin >= source.files().back().span.begin;
  };
  const auto first = std::ranges::find_if(recording.stops(), is_on_line);
  if (first == recording.stops().end()) {
    throw Failure(FailureKind::usage, fmt::format("the invocation never stops on line {}", line));
  }
  const std::array breakpoint{
      trace::Breakpoint{source.line_at(recording.span(*first).begin), arrival}};
  const std::optional<size_t> position =
      arrival == 1 ? first - recording.stops().begin()
                   : run_to(recording, 0, breakpoint, trace::Direction::forward);
  if (!position) {
    throw Failure(
        FailureKind::usage,
        fmt::format("the invocation comes to line {} fewer than {} times", line, arrival));
  }
  return *position;
}

// With no line, where the variable gets its last value.
uint32_t event_to_compare(const trace::EventLog& recording, const WorkgroupQuestion& question) {
  if (question.line) {
    return recording.stops()[position_of_line(recording, *question.line, question.arrival)];
  }
  const std::vector<uint32_t> events = values_named(recording, question.variable);
  const auto after =
      std::ranges::upper_bound(recording.stops(), events.empty() ? UINT32_MAX : events.back());
  return *(after - 1);
}

// The innermost call's comes first, and a private one last.
trace::Watched find_variable(const trace::EventLog& recording, const trace::Moment& moment,
                             const std::string& name) {
  std::optional<trace::Watched> found;
  std::vector<std::string_view> known;
  for (size_t frame = 0; frame < moment.frames.size(); ++frame) {
    for (const trace::Watched& each : workgroup::variables_to_compare(recording, moment, frame)) {
      const std::string_view own = recording.step().program.name(each.declaration);
      found = own == name && (!found || !workgroup::is_private(each)) ? each : found;
      if (std::ranges::count(known, own) == 0) {
        known.push_back(own);
      }
    }
  }
  if (!found) {
    throw Failure(FailureKind::usage,
                  fmt::format("no variable '{}' can be compared at {}{}{}", name,
                              workgroup::moment_text(recording, moment),
                              known.empty() ? "" : "; these can: ", fmt::join(known, ", ")));
  }
  return *found;
}

ExitStatus print_values(const WorkgroupQuestion& question, const trace::DebugTarget& target,
                        const trace::Invocation& traced, bool as_json) {
  const TracedGroup group = TracedGroup::around(target, traced);
  const trace::Trace trace = needed(needed(trace::Recorder::make(target)).record(target, traced));
  const trace::EventLog& recording = trace.recordings.front();
  const uint32_t event = event_to_compare(recording, question);
  const trace::Moment moment = moment_at(recording, event);
  const trace::Watched variable = find_variable(recording, moment, question.variable);
  ShownValues shown{needed(needed(workgroup::VariableRecorder::make(target, variable.declaration))
                               .record(target, group, workgroup::standpoint_of(recording, moment))),
                    *group.member_of(traced)};
  if (question.only_subgroup && !shown.values.has_subgroups) {
    throw Failure(FailureKind::unsupported,
                  "this device does not say which invocations share a subgroup");
  }
  shown.members = shown.values.around(shown.traced, question.only_subgroup);
  shown.line = recording.line(event);
  shown.moment = workgroup::moment_text(recording, moment);
  if (std::string caveat = shown.values.disagreement(shown.traced, variable.value);
      !caveat.empty()) {
    shown.values.notes.push_back(std::move(caveat));
  }
  if (recording.truncated() && !question.line) {
    shown.values.notes.emplace_back("The trace outgrew its buffer, so later values are missing.");
  }
  const ExitStatus status = write_report(as_json ? values_json(shown) : values_text(shown));
  needed(shown.values.fault);
  return status;
}

ExitStatus print_races(trace::DebugTarget target, bool as_json) {
  target.step.reset();
  const hazards::Hazards all = needed(hazards::find_races(target));
  std::optional<MemoryRecorder> recorder;
  const auto log_of = [&](const TracedGroup& group) {
    if (!recorder) {
      recorder = needed(MemoryRecorder::make(target));
    }
    return Outcome(std::make_shared<const MemoryLog>(needed(recorder->record(target, group))));
  };
  std::vector<workgroup::RacePicture> races;
  bool has_error = false;
  for (const hazards::Hazard& hazard : all.found) {
    if (hazard.race) {
      races.push_back(needed(workgroup::picture_race(target, hazard, log_of)));
      has_error |= hazard.severity == Severity::error;
    }
  }
  const ExitStatus status =
      write_report(as_json ? races_json(races, all.unchecked) : races_text(races, all.unchecked));
  needed(all.fault);
  return has_error && status == ExitStatus::success ? ExitStatus::shader_error : status;
}

}  // namespace

ExitStatus print_workgroup(const WorkgroupQuestion& question, const trace::DebugTarget& target,
                           const trace::Invocation& traced, bool as_json) {
  if (question.races) {
    return print_races(target, as_json);
  }
  const TracedGroup group = TracedGroup::around(target, traced);
  needed(workgroup::check_group(target, group));
  return question.variable.empty() ? print_memory(question, target, group, as_json)
                                   : print_values(question, target, traced, as_json);
}

}  // namespace shadestep::commands
