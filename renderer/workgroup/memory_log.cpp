#include "renderer/workgroup/memory_log.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/rewrite/effects.h"

namespace shadestep::workgroup {
namespace {

// Most lists are short, and moving the buffer costs time.
constexpr uint32_t first_memory_records = 1U << 14U;
// Several times what any device has.
constexpr uint64_t most_workgroup_bytes = 1U << 20U;

// Ends at the last barrier that every member came to. With `is_whole`, it goes on to the end.
std::vector<MemoryPhase> read_phases(const ListedWrites& listed, uint32_t members,
                                     const std::vector<uint32_t>& report, uint32_t count,
                                     bool is_whole) {
  std::vector<MemoryPhase> phases(1);
  std::vector<uint32_t> passed(members);
  for (size_t i = 0; i < count; ++i) {
    const auto record =
        trace::value_at<WriteRecord>(report, sizeof(WriteListHeader) + i * sizeof(WriteRecord));
    // A shader that writes out of bounds can reach the report on some devices, so trust no word.
    if (record.site >= listed.sites.size() || record.member >= members ||
        record.length > record.words.size() ||
        uint64_t{record.first} + record.length > listed.scalars) {
      continue;
    }
    MemoryPhase& phase = phases[passed[record.member]];
    if (const Node site = listed.sites[record.site]; calls_builtin(site, BuiltinFlag::barrier)) {
      phase.barrier = BuiltinCall{site};
      phase.laps.resize(members);
      phase.laps[record.member] = record.laps;
      phases.resize(std::max<size_t>(phases.size(), ++passed[record.member] + 1));
    } else if (record.length != 0) {
      phase.writes.push_back(record);
    }
  }
  const uint32_t passed_by_all = std::ranges::min(passed);
  phases.resize(passed_by_all + (is_whole && passed_by_all + 1 == phases.size() ? 1 : 0));
  return phases;
}

// Whether an atomic is changed before anything is stored in it.
bool counts_on_zeros(const MemoryLog& log) {
  std::vector<bool> is_written(log.step->listed.scalars);
  for (const MemoryPhase& phase : log.phases) {
    for (const WriteRecord& write : phase.writes) {
      if (const auto call = log.node_of(write).as<BuiltinCall>();
          call && call.builtin() != Builtin::atomic_store && !is_written[write.first]) {
        return true;
      }
      is_written[write.first] = true;
    }
  }
  return false;
}

std::vector<std::string> memory_notes(const trace::DebugTarget& target, const MemoryLog& log) {
  const ListedWrites& listed = log.step->listed;
  std::vector<std::string> notes;
  if (target.step && counts_on_zeros(log)) {
    notes.emplace_back(
        "Here atomics start at zero, as WGSL says. In the trace and the results that "
        "takes `zero-init-workgroup-memory`.");
  }
  for (const SharedVariable& variable : listed.variables) {
    if (!variable.first) {
      notes.push_back(fmt::format("`{}` has only bytes. It shows from the step `buffer-views` on.",
                                  variable.name));
    }
  }
  return notes;
}

}  // namespace

uint32_t MemoryLog::barrier_count() const {
  return static_cast<uint32_t>(phases.size()) - (cut_short.empty() ? 1 : 0);
}

uint32_t MemoryLog::phase_at(uint32_t member, Instant instant) const {
  const auto is_passed = [&](const MemoryPhase& phase) {
    return phase.barrier && step->order.at(phase.laps[member], phase.barrier) < instant;
  };
  return static_cast<uint32_t>(std::ranges::partition_point(phases, is_passed) - phases.begin());
}

Outcome<MemoryRecorder> MemoryRecorder::make(const trace::DebugTarget& target) {
  if (const auto failure = check_group(target, {})) {
    return *failure;
  }
  if (const uint64_t bytes = target.traced().interface.workgroup_bytes;
      bytes > most_workgroup_bytes) {
    return Failure(FailureKind::unsupported,
                   fmt::format("no device has {} bytes of workgroup memory", bytes));
  }
  MemoryRecorder recorder;
  Outcome<StepCode> code = write_probed(target, [&](const ProbeSetup& setup) {
    recorder.step_ = std::make_shared<const ListedStep>(ListedStep{
        target.traced().shader.source, instrument_for_writes(setup), RunOrder(setup.step)});
    return recorder.step_->listed.program;
  });
  if (!code) {
    return code.failure();
  }
  recorder.code_ = *std::move(code);
  return recorder;
}

Outcome<MemoryLog> MemoryRecorder::record(const trace::DebugTarget& target,
                                          const TracedGroup& group, uint32_t most_records) const {
  if (const auto failure = check_group(target, group)) {
    return *failure;
  }
  for (uint32_t room = std::min(first_memory_records, most_records);;) {
    const WriteListHeader header{group.header(), room};
    std::vector<uint32_t> words;
    trace::append_words<WriteListHeader>(words, {&header, 1});
    words.resize(words.size() + size_t{room} * sizeof(WriteRecord) / 4);
    const Outcome<GroupReport> report = run_group(target, code_, group, words);
    if (!report) {
      return report.failure();
    }
    const uint32_t count = report->words.front();
    if (count > room && room < most_records) {
      room = std::min(std::max(count, 2 * room), most_records);
      continue;
    }
    const ListedWrites& listed = step_->listed;
    MemoryLog log{.step = step_,
                  .group = group,
                  .fields = fields_of(listed.variables),
                  .phases = read_phases(listed, group.count(), report->words, std::min(count, room),
                                        count <= room),
                  .fault = report->fault};
    log.notes = memory_notes(target, log);
    if (!report->caveat.empty() && !log.fields.empty()) {
      log.notes.push_back(report->caveat);
    }
    if (log.phases.empty() || log.phases.back().barrier) {
      log.cut_short = fmt::format(
          "{}, so nothing is shown {}.",
          count > room ? fmt::format("The workgroup writes or comes to a barrier {} times, and "
                                     "only {} can be recorded",
                                     count, room)
                       : "Not all of the invocations came to the next barrier",
          log.phases.empty() ? "of its memory"
                             : fmt::format("after barrier {}", log.phases.size()));
    }
    return log;
  }
}

}  // namespace shadestep::workgroup
