#include "renderer/cost/costs.h"

#include <numeric>

#include "renderer/job/targets.h"
#include "renderer/project/finished_step.h"
#include "renderer/project/project.h"

namespace shadestep::cost {
namespace {

JobToTime job_at_step(const Project& project, size_t step) {
  JobToTime timed{bind_inputs(project.plan(), *project.inputs())};
  timed.code.assign(timed.job.calls.size(), {&project.plan(), step});
  return timed;
}

// A draw that cannot be replayed still clears its targets, as it does for the picture.
JobToTime job_of_frame(const Frame& frame, const Setup& setup, const LeftOut& left_out,
                       std::vector<std::optional<size_t>>& places) {
  JobToTime timed{frame.job};
  timed.job.calls.clear();
  for (size_t i = 0; i < frame.sources.size(); ++i) {
    const JobCall& call = frame.job.calls[i];
    const Plan* plan = frame.sources[i].plan.get();
    if (!left_out.contains(frame.sources[i].choice)) {
      places[i] = timed.job.calls.size();
      timed.job.calls.push_back(call);
      timed.code.push_back({plan, plan != nullptr ? finished_step(*plan, setup) : 0});
    } else if (const auto* draw = std::get_if<Draw>(&call)) {
      timed.job.calls.emplace_back(targets_alone(*draw));
      timed.code.emplace_back();
    }
  }
  return timed;
}

Named<DeviceTime> time_frame(Project& project, const TimingOptions& options) {
  const std::shared_ptr<const Frame> frame = project.frame();
  std::vector<uint32_t> all(frame->sources.size());
  std::iota(all.begin(), all.end(), 0);
  // If this fails, so does the run.
  project.try_calls(all);
  const LeftOut left_out = project.left_out();
  std::vector<std::optional<size_t>> places(all.size());
  const JobToTime job = job_of_frame(*frame, project.setup(), left_out, places);
  const std::vector<CallTimings> timed = time_jobs(project.runner(), {&job, 1}, options);
  Named<DeviceTime> calls;
  for (size_t i = 0; i < places.size() && !timed.empty(); ++i) {
    const CallSource& source = frame->sources[i];
    calls.emplace_back(source.label,
                       places[i] ? timed[0][*places[i]]
                                 : Failure(FailureKind::unsupported, left_out.at(source.choice)));
  }
  return calls;
}

}  // namespace

CodeCosts measure_code(const OpenGpu& gpu, const CallPipeline& pipeline, double timeout_seconds,
                       const GoOn& go_on) {
  CodeCosts costs{gpu.gpu, gpu.driver};
  for (const Step* step : pipeline.plan->steps_that_run()) {
    if (!go_on()) {
      break;
    }
    Outcome<MachineCode> code = step->changed || costs.steps.empty()
                                    ? compile_step(gpu, pipeline, step->run, false, timeout_seconds)
                                    : costs.steps.back().second;
    if (code) {
      code->executable.listings.clear();
    }
    costs.steps.emplace_back(step->way_to_run->name, std::move(code));
  }
  return costs;
}

TimeCosts measure_times(Project& project, double timeout_seconds, const GoOn& go_on,
                        std::optional<double> patience_seconds) {
  const Plan& plan = project.plan();
  const TimingOptions options{project.setup().discard, timeout_seconds, go_on, patience_seconds};
  TimeCosts costs;
  if (const Outcome<DeviceInfo> device = project.runner().device()) {
    costs = {device->name, device->kind == "CPU"};
  }
  if (const std::optional<Failure> failure = project.reach_call()) {
    for (const Step* step : plan.steps_that_run()) {
      costs.steps.emplace_back(step->way_to_run->name, *failure);
    }
    return costs;
  }
  std::vector<JobToTime> jobs;
  std::vector<size_t> job_of_step;
  for (const Step* step : plan.steps_that_run()) {
    if (step->changed || jobs.empty()) {
      jobs.push_back(job_at_step(project, step->run));
    }
    job_of_step.push_back(jobs.size() - 1);
  }
  const std::vector<CallTimings> timed = time_jobs(project.runner(), jobs, options);
  if (timed.empty()) {
    return costs;
  }
  // A lone shader may have a dispatch, and then a draw.
  const size_t own = plan.chosen().stage() == Stage::compute ? 0 : timed[0].size() - 1;
  for (const Step* step : plan.steps_that_run()) {
    const CallTimings& calls = timed[job_of_step[costs.steps.size()]];
    costs.steps.emplace_back(step->way_to_run->name, calls[own]);
    if (project.is_lone_shader() && step->run == finished_step(plan, project.setup())) {
      for (size_t call = 0; call < calls.size(); ++call) {
        costs.calls.emplace_back(project.frame()->sources[call].label, calls[call]);
      }
    }
  }
  if (!project.is_lone_shader()) {
    costs.calls = time_frame(project, options);
  }
  return costs;
}

Costs measure_costs(Project& project, const Outcome<OpenGpu>& gpu, const GoOn& go_on,
                    std::optional<double> patience_seconds) {
  const Setup& setup = project.setup();
  const Outcome<CallPipeline> pipeline =
      pipeline_of(*project.frame(), project.selected_call(), setup.discard);
  Costs costs{gpu && pipeline ? measure_code(*gpu, *pipeline, setup.timeout, go_on)
                              : CodeCosts{.failure = gpu ? pipeline.failure() : gpu.failure()}};
  if (go_on()) {
    costs.lines = count_lines({project.runner(), project.plan(), *project.inputs(), Stage::compute,
                               std::nullopt, setup.discard, setup.timeout});
    Project alone = project.copy_on(setup.runner);
    costs.times = measure_times(alone, setup.timeout, go_on, patience_seconds);
  }
  return costs;
}

}  // namespace shadestep::cost
