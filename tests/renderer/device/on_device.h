// Running a few lines of WGSL on the device, under the validation layer.

#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <string>

#include "compiler/check/check.h"
#include "compiler/spirv/writer.h"
#include "renderer/isolation/runner.h"
#include "renderer/job/targets.h"
#include "tests/support/process.h"

namespace shadestep::test {

inline RunnerOptions validated() {
  return {.program = shadestep_path(),
          .environment = {"VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation"}};
}

// This machine's driver, and the one whose manifest SHADESTEP_SECOND_DRIVER names, if any.
inline std::vector<RunnerOptions> each_driver() {
  std::vector<RunnerOptions> drivers{validated()};
  if (const char* manifest = std::getenv("SHADESTEP_SECOND_DRIVER")) {
    drivers.emplace_back(validated())
        .environment.push_back(std::string("VK_ICD_FILENAMES=") + manifest);
  }
  return drivers;
}

// One for all tests that leave it in good health, since starting it is the slow part.
inline Runner& shared_runner() {
  static Runner runner(validated());
  return runner;
}

template <typename T>
T value_of(Outcome<T> outcome) {
  if (!outcome) {
    FAIL(outcome.failure().message());
  }
  return *std::move(outcome);
}

template <typename T>
void check_fails(const Outcome<T>& outcome, FailureKind kind, std::string_view words) {
  REQUIRE_FALSE(static_cast<bool>(outcome));
  INFO(outcome.failure().message());
  CHECK(outcome.failure().kind == kind);
  CHECK(outcome.failure().message().find(words) != std::string::npos);
}

// With no pass.
inline StageCode stage_code(std::string_view wgsl, const std::string& entry = "main") {
  const Checked checked = check(Source("test.wgsl", wgsl));
  if (!checked.valid) {
    FAIL(checked.diagnostics.front().message);
  }
  return {Blob::of(
      value_of(write_spirv(checked.program, {.entry = entry}, {.guards = DeviceGuards{}})).words)};
}

inline Result run_on_device(const Job& job) { return value_of(shared_runner().run(job, 60)); }

}  // namespace shadestep::test
