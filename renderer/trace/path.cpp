#include "renderer/trace/path.h"

#include <fmt/core.h>

#include <algorithm>

#include "renderer/trace/regions.h"

namespace shadestep::trace {
namespace {

bool same_shape(const graph::FlowGraph& a, const graph::FlowGraph& b) {
  const auto ends = [](const graph::FlowEdge& edge) { return std::pair(edge.from, edge.to); };
  return a.name == b.name && a.blocks.size() == b.blocks.size() &&
         std::ranges::equal(a.edges, b.edges, {}, ends, ends);
}

// Our own runs give a vertex shader other inputs and outputs than its text has.
Outcome<SpirvModule> module_to_run(const DebugTarget& target, const Step& step) {
  Outcome<SpirvModule> shown = module_at(target.plan, target.traced(), step, target.discard);
  if (!shown || target.stage != Stage::vertex) {
    return shown;
  }
  Outcome<SpirvModule> module =
      binary_of(target.plan.steps, step,
                write_spirv(target.program(), target.traced().lowering.options,
                            {.discard = target.discard, .runs_unguarded = true}));
  if (module &&
      !std::ranges::equal(graph::flow_graphs(*module), graph::flow_graphs(*shown), same_shape)) {
    return Failure(FailureKind::unsupported, "the code that can run here has another graph");
  }
  return module;
}

// The counting module has no guards, so it runs only where they had nothing to do.
std::optional<Failure> needs_guards(const DebugTarget& target, size_t stage, const StepRun& run) {
  const std::optional<uint32_t> status = run.job.status_buffers[stage];
  if (run.fault || !status) {
    return run.fault;
  }
  const GuardReport report =
      read_guard(target.traced(), run.job.code.stages[stage], run.result.buffers[*status]);
  return report.warning ? std::optional(Failure(FailureKind::unsupported,
                                                "an index is out of bounds at this step, so what "
                                                "its code does is not defined",
                                                report.warning->span))
                        : std::nullopt;
}

// Fragments at one depth look alike. A CPU runs them in the order that the trace has them in.
Outcome<graph::PathCounts> choose_path(const DebugTarget& target, const Trace& trace,
                                       size_t recording,
                                       const std::vector<graph::PathCounts>& paths) {
  if (paths.empty()) {
    return Failure(FailureKind::device, "the invocation did not run when it was to be counted");
  }
  if (std::ranges::count(paths, paths.front()) == std::ssize(paths)) {
    return paths.front();
  }
  const auto looks_alike = [&](const EventLog& each) {
    return std::ranges::equal(each.invocation(), trace.recordings[recording].invocation());
  };
  if (target.stage == Stage::fragment && target.runner.device()->kind == "CPU" &&
      std::ranges::count_if(trace.recordings, looks_alike) == std::ssize(paths)) {
    return paths[std::ranges::count_if(std::span(trace.recordings).first(recording), looks_alike)];
  }
  return Failure(FailureKind::unsupported,
                 fmt::format("{} invocations look like this one, and they take different paths",
                             paths.size()));
}

}  // namespace

Outcome<graph::PathCounts> count_path(const DebugTarget& target, const Trace& trace,
                                      size_t recording) {
  const size_t step = target.step.value();
  const auto stage = static_cast<size_t>(&target.traced() - target.plan.stages.data());
  const Outcome<SpirvModule> module = module_to_run(target, target.plan.steps[step]);
  const Outcome<DeviceInfo> device = module ? target.runner.device() : module.failure();
  Outcome<StepCode> code = device
                               ? write_step(target.plan, step, *device, {.discard = target.discard})
                               : device.failure();
  if (!code) {
    return code.failure();
  }
  Invocation here{};
  std::ranges::copy(trace.recordings[recording].invocation().first(here.size()), here.begin());
  const graph::EdgeCounters counters(*module);
  const auto run = [&] {
    const std::vector<uint32_t> report = counters.empty_report(here);
    if (target.stage == Stage::vertex) {
      return run_for_all(target, *code, report);
    }
    const bool needs_only_quad =
        target.stage == Stage::fragment && !sees_other_invocations(target.traced().interface);
    return run_probed(target, *code, report,
                      needs_only_quad ? std::optional(quad_of(target, here)) : std::nullopt);
  };
  const Outcome<ProbedRun> guarded = run();
  if (auto failure = guarded ? needs_guards(target, stage, guarded->run) : guarded.failure()) {
    return *failure;
  }
  WrittenStage& written = code->stages[stage];
  const auto words = counters.instrument(free_binding(target.plan), written.loop_budget);
  if (!words) {
    return words.failure();
  }
  written.code = {Blob::of(*words), module->entry};
  written.status.reset();
  const Outcome<ProbedRun> counted = run();
  const Outcome<std::vector<graph::PathCounts>> paths =
      counted ? counters.read(counted->report, written.loop_budget) : counted.failure();
  return paths ? choose_path(target, trace, recording, *paths) : paths.failure();
}

}  // namespace shadestep::trace
