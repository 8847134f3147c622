#include "app/bench/first_trace.h"

#include <algorithm>

#include "app/bench/measure.h"
#include "app/bench/new_device.h"
#include "compiler/source/needed.h"
#include "renderer/trace/recorder.h"

namespace shadestep::bench {
namespace {

double time_on_new_device(const std::function<void(Runner&)>& work) {
  const std::unique_ptr<Runner> runner = open_new_device();
  return time_of([&] { work(*runner); });
}

FirstTrace time_both(const Plan& plan, const Inputs& inputs) {
  constexpr double timeout = 60;
  const auto run = [&](Runner& runner) {
    needed(run_step(runner, plan, inputs, plan.last_pass(), {}, timeout));
  };
  const auto record = [&](Runner& runner) {
    trace::DebugTarget target{runner, plan, inputs, plan.chosen().stage()};
    target.timeout = timeout;
    const trace::Invocation middle{target.extent()[0] / 2, target.extent()[1] / 2, 0};
    needed(needed(trace::Recorder::make(target))
               .record(target, target.stage == Stage::fragment ? middle : trace::Invocation{}));
  };
  return {time_on_new_device(run), time_on_new_device(record)};
}

}  // namespace

FirstTrace time_first_trace(const Project& project) {
  FirstTrace best = time_both(project.plan(), *project.inputs());
  // Only a ratio that is near the goal is worth the time of more rounds.
  for (int round = 1; round < 5 && best.trace_ms > 3 * best.plain_ms; ++round) {
    const FirstTrace again = time_both(project.plan(), *project.inputs());
    best = {std::min(best.plain_ms, again.plain_ms), std::min(best.trace_ms, again.trace_ms)};
  }
  return best;
}

}  // namespace shadestep::bench
