// A crash, a hang or an endless loop ends in a message, and the next run works.

#include <fmt/core.h>

#include <chrono>
#include <csignal>
#include <future>
#include <thread>

#include "tests/renderer/device/planned.h"

namespace shadestep::test {
namespace {

// It would take hours, with loops short enough for any driver.
Job endless_job() {
  const StageCode code = stage_code(R"(
    @group(0) @binding(0) var<storage, read_write> out: atomic<u32>;
    @compute @workgroup_size(64) fn main() { for (var i = 0; i < 60000; i++) { atomicAdd(&out, 1); } })");
  return {
      .buffers = {Blob::of(std::array{0U})},
      .calls = {Dispatch{code, {{{0, 0}, BindingKind::writable_buffer, 0}}, {}, {65535, 64, 1}}}};
}

void check_runs(Runner& runner) {
  Job job = endless_job();
  job.dispatch()->workgroups = {0, 0, 0};
  job.buffers = {Blob::of(std::array{42U})};
  CHECK(value_of(runner.run(job, 60)).buffers[0].as<uint32_t>()[0] == 42);
}

// Starts the endless job, and calls `interrupt` until it ends.
template <typename Interrupt>
Outcome<Result> interrupted_run(Runner& runner, const Interrupt& interrupt) {
  const Job job = endless_job();
  auto run = std::async(std::launch::async, [&] { return runner.run(job, 120); });
  while (run.wait_for(std::chrono::milliseconds(300)) != std::future_status::ready) {
    interrupt();
  }
  return run.get();
}

bool is_running(const std::string& process) {
  const std::string status = run_program({"cat", "/proc/" + process + "/status"}).out;
  return !status.empty() && status.find("State:\tZ") == std::string::npos;
}

TEST_CASE("the child is replaced after any mishap") {
  Runner runner(validated());
  CHECK(runner.child_id() == 0);
  check_runs(runner);
  const int child = runner.child_id();
  REQUIRE(child > 0);
  SUBCASE("killed in mid-run") {
    check_fails(interrupted_run(runner, [&] { kill(child, SIGKILL); }), FailureKind::device,
                "crashed (Killed");
  }
  SUBCASE("timed out") {
    check_fails(runner.run(endless_job(), 0.2), FailureKind::device, "timed out after 0.2 s");
  }
  SUBCASE("cancelled") {
    check_fails(interrupted_run(runner, [&] { runner.cancel(); }), FailureKind::device,
                "cancelled");
    runner.cancel();  // With no run in progress, it does not touch the next.
  }
  CHECK_FALSE(is_running(std::to_string(child)));
  check_runs(runner);
  CHECK(runner.child_id() != child);
}

TEST_CASE("a busy child dies with its parent") {
  const Scratch scratch;
  const std::string shader = scratch.write("slow.wgsl", R"(
    @group(0) @binding(0) var<storage, read_write> out: atomic<u32>;
    @compute @workgroup_size(64) fn main() { for (var i = 0; i < 20000; i++) { atomicAdd(&out, 1); } })");
  // The child's user time, in ticks, shows when it is at work.
  const Finished script = run_program({"sh", "-c", R"sh(
    "$0" run "$1" --dispatch 65535,16,1 --timeout 120 & parent=$!
    until child=$(tr -d ' ' < /proc/$parent/task/$parent/children) &&
        [ -n "$child" ] && [ "$(cut -d' ' -f14 /proc/$child/stat)" -gt 30 ]; do
      [ -d /proc/$parent ] || exit 1
      sleep 0.05
    done
    kill -9 $parent; printf $child)sh",
                                       shadestep_path(), shader});
  REQUIRE(script.status == 0);
  for (int waits = 0; waits < 400 && is_running(script.out); ++waits) {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  CHECK_FALSE(is_running(script.out));
}

TEST_CASE("no driver and no program are named as causes") {
  check_fails(
      Runner({.program = shadestep_path(),
              .environment = {"VK_DRIVER_FILES=/none.json", "VK_ICD_FILENAMES=/none.json"}})
          .devices(),
      FailureKind::device,
      "no Vulkan device: the loader found no driver, and VK_DRIVER_FILES is set to '/none.json'");
  check_fails(Runner({.program = "/no/such/program"}).devices(), FailureKind::device,
              "/no/such/program");
}

TEST_CASE("an endless loop is reported with its line, on each driver") {
  const std::array loops{
      "loop { if out == 7 { break; } }", "while out != 7 { out += 2; }",
      "for (var i = 0u; i != 7; i += 2) { continue; }",
      "loop { continuing { break if out == 7; } }",
      "loop { for (var i = 0; i < 100; i++) { out += 2; } if out == 7 { return; } }"};
  for (const RunnerOptions& driver : each_driver()) {
    Runner runner(driver);
    for (const char* loop : loops) {
      INFO(value_of(runner.device()).driver, ": ", std::string(loop));
      const Planned shader = planned(
          request_for(fmt::format("@group(0) @binding(0) var<storage, read_write> out: u32;\n"
                                  "@compute @workgroup_size(1) fn main() {{\n out = 0;\n {}\n}}",
                                  loop)));
      for (const size_t step : {size_t{0}, shader.plan.steps.size() - 1}) {
        const StepRun run = value_of(run_step(runner, shader.plan, shader.inputs, step, {}, 120));
        REQUIRE(run.fault.has_value());
        CHECK(run.fault->kind == FailureKind::device);
        CHECK(shader.request.shader.source->place(run.fault->diagnostic.span.begin).line == 4);
      }
    }
  }
}

}  // namespace
}  // namespace shadestep::test
