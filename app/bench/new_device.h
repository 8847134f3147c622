// Devices for the benchmark, whose drivers remember no pipeline from an earlier run. One that did
// would seem to spend nothing on them.

#pragma once

#include <memory>

#include "compiler/source/needed.h"
#include "renderer/isolation/runner.h"

namespace shadestep::bench {

constexpr double timeout_seconds = 120;

inline RunnerOptions without_driver_cache() {
  return {.environment = {"MESA_SHADER_CACHE_DISABLE=true"}};
}

// It has run an empty job, so that opening it is no part of what is timed. Throws a Failure.
inline std::unique_ptr<Runner> open_new_device() {
  auto runner = std::make_unique<Runner>(without_driver_cache());
  needed(runner->run(Job{}, Residence{}));
  return runner;
}

}  // namespace shadestep::bench
