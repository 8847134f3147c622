#include "renderer/workgroup/wording.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/builtins/table.h"
#include "compiler/source/line_words.h"

namespace shadestep::workgroup {
namespace {

std::string writer_name(const MemoryLog& log, const WriteRecord& write) {
  return fmt::format("invocation {} at line {}", log.group.member_name(write.member),
                     line_and_file(*log.step->source, log.node_of(write).span().begin));
}

}  // namespace

std::string phase_name(const MemoryLog& log, uint32_t phase) {
  if (!log.phases[phase].barrier) {
    return "the end";
  }
  return log.cut_short.empty() ? fmt::format("barrier {} of {}", phase + 1, log.barrier_count())
                               : fmt::format("barrier {}", phase + 1);
}

std::string barrier_text(const MemoryLog& log, uint32_t phase) {
  const BuiltinCall barrier = log.phases[phase].barrier;
  return fmt::format("{}, line {}", spelling(barrier.builtin()),
                     line_and_file(*log.step->source, barrier.span().begin));
}

std::string moment_text(const trace::EventLog& recording, const trace::Moment& moment) {
  std::string text = "line " + line_and_file(*recording.step().source,
                                             recording.span(moment.frames.back().event).begin);
  for (const trace::StackFrame& frame : moment.frames) {
    for (const trace::OpenLoop& loop : frame.loops) {
      text += fmt::format(", iteration {}", loop.iteration);
    }
  }
  return text;
}

std::string value_text(const MemoryCell& cell, std::span<const ScalarState> scalars) {
  if (std::ranges::all_of(scalars, std::logical_not{}, &ScalarState::write)) {
    return std::string(unwritten_text);
  }
  std::vector<std::string> parts;
  for (const ScalarState& scalar : scalars) {
    parts.push_back(scalar.write != nullptr ? cell.part(scalar).text() : "_");
  }
  return parts.size() == 1 ? parts.front() : fmt::format("({})", fmt::join(parts, ", "));
}

std::string writers_text(const MemoryLog& log, const MemoryCell& cell) {
  if (cell.latest.write == nullptr) {
    return "";
  }
  std::vector<std::pair<std::string, std::string>> writers;  // Each with its components.
  for (size_t i = 0; i < cell.now.size(); ++i) {
    if (const WriteRecord* write = cell.now[i].write) {
      const std::string name = writer_name(log, *write);
      auto found = std::ranges::find(writers, name, &std::pair<std::string, std::string>::first);
      (found != writers.end() ? *found : writers.emplace_back(name, "")).second += "xyzw"[i];
    }
  }
  std::string text;
  for (const auto& [name, components] : writers) {
    text += fmt::format("{}{}{}", text.empty() ? "" : ", ", name,
                        components.size() < cell.now.size() ? " (" + components + ")" : "");
  }
  if (cell.writes > 1 && log.node_of(*cell.latest.write).is(Kind::builtin_call)) {
    text += fmt::format(", among {} atomic operations", cell.writes);
  }
  return cell.rival != nullptr ? text + ", in a race with " + writer_name(log, *cell.rival) : text;
}

}  // namespace shadestep::workgroup
