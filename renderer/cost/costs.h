// What a shader costs: instructions and registers at each step, the device's time for each step and
// each call, and how often each line ran. Each part is measured by itself, and says why if it
// could not be.

#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "renderer/cost/line_runs.h"
#include "renderer/cost/machine_code.h"
#include "renderer/cost/timing.h"

namespace shadestep {
class Project;
}

namespace shadestep::cost {

// Is asked between one piece of work and the next. If it says no, the result is incomplete.
using GoOn = std::function<bool()>;

// By the name of a step's way to run, or by a call's label. The order is that of the steps or
// calls.
template <typename T>
using Named = std::vector<std::pair<std::string, Outcome<T>>>;

template <typename T>
const Outcome<T>* find_named(const Named<T>& all, std::string_view name) {
  const auto found =
      std::ranges::find(all, name, [](const auto& each) { return std::string_view(each.first); });
  return found != all.end() ? &found->second : nullptr;
}

struct CodeCosts {
  GpuName gpu;
  std::string driver;
  Named<MachineCode> steps;        // With no listings.
  std::optional<Failure> failure;  // Why there are none.
};

struct TimeCosts {
  std::string device;
  bool is_software = false;
  Named<DeviceTime> steps;  // Of the selected call alone.
  Named<DeviceTime> calls;  // All of the frame's, each after its last pass.
};

struct Costs {
  std::optional<CodeCosts> code;
  std::optional<TimeCosts> times;
  std::optional<Outcome<std::vector<LineRuns>>> lines;
};

CodeCosts measure_code(const OpenGpu& gpu, const CallPipeline& pipeline, double timeout_seconds,
                       const GoOn& go_on);
// The project holds no state on a device: see Project::copy_on. For the patience, see
// TimingOptions.
TimeCosts measure_times(Project& project, double timeout_seconds, const GoOn& go_on,
                        std::optional<double> patience_seconds = {});
// All three, for the call that the project has reached.
Costs measure_costs(Project& project, const Outcome<OpenGpu>& gpu, const GoOn& go_on,
                    std::optional<double> patience_seconds = {});

}  // namespace shadestep::cost
