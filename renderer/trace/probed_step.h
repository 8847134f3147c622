// A step one of whose stages is instrumented, written once and run with any report buffer.

#pragma once

#include <array>
#include <cstring>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "compiler/instrument/probe.h"
#include "renderer/plan/run.h"

namespace shadestep::trace {

// A pixel, a vertex and its instance, or a global invocation id.
using Invocation = std::array<uint32_t, 3>;

// What the debugger runs. The plan, the inputs and the runner must outlive its use.
struct DebugTarget {
  Runner& runner;
  const Plan& plan;
  const Inputs& inputs;
  Stage stage;  // Any that the user wrote, not only the chosen one.
  // The step, as its target's machine runs it. With none, it is the source with every pass applied
  // afterwards: the user's own names and lines, behaving as WGSL says.
  std::optional<size_t> step;
  DiscardMode discard = DiscardMode::kill;
  double timeout = default_timeout_seconds;

  // The chosen stage if the plan has none of that kind.
  const PlannedStage& traced() const;
  // The tree that sites and selections are in.
  const Program& program() const;
  // How many pixels, vertices and instances, or invocations there are along each axis.
  Invocation extent() const;
};

// Fails where the user wrote no such stage, and as unsupported where the stage cannot write buffers
// on this device.
Outcome<StepCode> write_probed(const DebugTarget& target,
                               const std::function<Program(const ProbeSetup&)>& instrument);

struct ProbedRun {
  StepRun run;
  std::vector<uint32_t> report;
};

// `only` and `traced` are as in a StepJob.
Outcome<ProbedRun> run_probed(const DebugTarget& target, const StepCode& code,
                              const std::vector<uint32_t>& report, std::optional<Area> only = {},
                              std::optional<Invocation> traced = {});

// For a report that every invocation of the target's stage adds to.
Outcome<ProbedRun> run_for_all(const DebugTarget& target, const StepCode& code,
                               const std::vector<uint32_t>& report);

template <typename T>
void append_words(std::vector<uint32_t>& report, std::span<const T> values) {
  report.resize(report.size() + values.size_bytes() / 4);
  std::memcpy(std::span(report).last(values.size_bytes() / 4).data(), values.data(),
              values.size_bytes());
}

template <typename T>
T value_at(const std::vector<uint32_t>& report, size_t byte) {
  T value;
  std::memcpy(static_cast<void*>(&value), &report[byte / 4], sizeof value);
  return value;
}

}  // namespace shadestep::trace
