// The device's time for calls, by its timestamps, over several runs.

#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "renderer/plan/run.h"

namespace shadestep::cost {

struct DeviceTime {
  double milliseconds = 0;  // The median.
  double spread = 0;        // Half the distance between the quartiles.
  double fastest = 0;
  double slowest = 0;
  uint32_t runs = 0;
  bool guarded = false;  // The code had our guards, which the user's would not.
};

// There is at least one.
DeviceTime summarise(std::vector<double> milliseconds);

// A job as WebGPU would have it, and where its calls get their code.
struct JobToTime {
  struct Code {
    const Plan* plan = nullptr;  // None for a call that needs no code.
    size_t step = 0;
  };

  Job job;
  std::vector<Code> code;  // One for each call.
};

struct TimingOptions {
  DiscardMode discard = DiscardMode::kill;
  double timeout_seconds = default_timeout_seconds;  // For each distinct shader.
  // Is asked before each run. If it says no, there is no result.
  std::function<bool()> go_on = [] { return true; };
  // If running each job once looks like taking longer, only the first and the last are timed.
  std::optional<double> patience_seconds;
};

using CallTimings = std::vector<Outcome<DeviceTime>>;

// For each job, each call's time. The jobs take turns, so that a change in the device's speed
// falls on all alike. A job first runs with its guards, and is timed without them if that showed
// them to be of no use.
std::vector<CallTimings> time_jobs(Runner& runner, std::span<const JobToTime> jobs,
                                   const TimingOptions& options);

}  // namespace shadestep::cost
