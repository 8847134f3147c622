// The device's time for calls. No test here depends on how fast the device is.

#include "renderer/cost/cost_table.h"
#include "tests/renderer/scene/pipeline.h"

namespace shadestep::test {
namespace {

constexpr std::string_view summing = R"(
@group(0) @binding(0) var<storage, read_write> turns: array<u32, 64>;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) n: u32) {
  for (var i = 0u; i < turns[n] + 50; i++) { turns[n] &= 7; }
})";

cost::JobToTime job_to_time(const Pipeline& pipeline) {
  return {bind_inputs(pipeline.plan, pipeline.inputs),
          {{&pipeline.plan, pipeline.plan.last_pass()}}};
}

TEST_CASE("timestamps: each call has a time, and together they fit in the job's") {
  const Pipeline pipeline(summing, "dispatch = [1, 1, 1]");
  Job job = value_of(job_for_step(shared_runner(), pipeline.plan, pipeline.inputs, 0)).job;
  // More than one pool of queries holds.
  job.calls.resize(300, job.calls[0]);
  const ResidentResult result = value_of(shared_runner().run(job, {.time = true}, 60));
  REQUIRE(result.call_milliseconds.size() == job.calls.size());
  double sum = 0;
  for (const double milliseconds : result.call_milliseconds) {
    CHECK(milliseconds >= 0);
    sum += milliseconds;
  }
  CHECK(sum > 0);
  CHECK(sum <= result.milliseconds);
  CHECK(value_of(shared_runner().run(job, Residence{}, 60)).call_milliseconds.empty());
}

TEST_CASE(
    "timestamps: a call is timed without guards where that is safe, and never if it loops on") {
  const Pipeline sound(summing, "dispatch = [1, 1, 1]");
  const Pipeline endless(summing, "dispatch = [1, 1, 1]\nloop_budget = 10");
  const std::array jobs{job_to_time(endless), job_to_time(sound)};
  const auto timed = cost::time_jobs(shared_runner(), jobs, {.timeout_seconds = 60});
  REQUIRE(timed.size() == 2);
  check_fails(timed[0].at(0), FailureKind::device, "loop was stopped");
  const cost::DeviceTime time = value_of(timed[1].at(0));
  CHECK(time.runs >= 3);
  CHECK(time.fastest <= time.milliseconds);
  CHECK(time.milliseconds <= time.slowest);
  const DeviceInfo device = value_of(shared_runner().device());
  CHECK(time.guarded == (device.loop_limit || !device.vertex_stores || !device.fragment_stores));
  CHECK(cost::time_jobs(shared_runner(), jobs, {.go_on = [] { return false; }}).empty());
}

TEST_CASE("timestamps: with no patience, only the first and the last job are timed") {
  const Pipeline sound(summing, "dispatch = [1, 1, 1]");
  const std::vector jobs(3, job_to_time(sound));
  const auto timed =
      cost::time_jobs(shared_runner(), jobs, {.timeout_seconds = 60, .patience_seconds = 0});
  CHECK(value_of(timed.at(0).at(0)).runs >= 3);
  check_fails(timed.at(1).at(0), FailureKind::unsupported, "too slow to time");
  CHECK(value_of(timed.at(2).at(0)).runs >= 3);
}

TEST_CASE("timestamps: the median, the spread, and a change beyond it") {
  const cost::DeviceTime time = cost::summarise({5, 100, 1, 4, 2});
  CHECK(time.milliseconds == 4);
  CHECK(time.spread == 1.5);
  CHECK(cost::time_text(&time) == "4.00 ms ± 1.50");

  const auto costs_of = [](std::string device, cost::Named<cost::DeviceTime> calls) {
    return cost::Costs{.times =
                           cost::TimeCosts{.device = std::move(device), .calls = std::move(calls)}};
  };
  const cost::Costs pinned =
      costs_of("a", {{"blur", cost::DeviceTime{1, 0.25}}, {"blur", cost::DeviceTime{3, 0.25}}});
  const cost::Named<cost::DeviceTime> later{{"new", time}, {"blur", time}, {"blur", time}};
  const cost::Costs same_device = costs_of("a", later);
  const std::vector<cost::CostRow> rows = call_rows(same_device, &pinned);
  CHECK(change_text(rows.at(0).since_pinned).empty());
  CHECK(change_text(rows.at(1).since_pinned) == "+3.00 ms");
  CHECK(change_text(rows.at(2).since_pinned) == "time ≈ same");
  CHECK(change_text(call_rows(costs_of("b", later), &pinned).at(1).since_pinned).empty());
}

}  // namespace
}  // namespace shadestep::test
