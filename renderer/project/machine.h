// Where and how steps run. Every runner starts here.

#pragma once

#include <memory>
#include <optional>

#include "compiler/target/target.h"
#include "renderer/isolation/runner.h"

namespace shadestep {

struct Machine {
  RunnerOptions runner;
  DiscardMode discard = DiscardMode::kill;
  double timeout = default_timeout_seconds;
  std::optional<double> tolerance;  // For floats, when outputs are compared. None for the usual.
  std::string gpu;  // Whose machine code is wanted. Empty for the device's own, if it shows any.

  // One of the caller's own, which it may cancel. Its process starts on first use.
  std::shared_ptr<Runner> new_runner() const { return std::make_shared<Runner>(runner); }
};

// One runner for as long as the device stays the same.
class KeptRunner {
 public:
  // A run on the device before is cancelled.
  const std::shared_ptr<Runner>& on(const Machine& machine) {
    if (!runner_ || device_ != machine.runner.device) {
      cancel();
      runner_ = machine.new_runner();
      device_ = machine.runner.device;
    }
    return runner_;
  }

  void cancel() const {
    if (runner_) {
      runner_->cancel();
    }
  }

 private:
  std::shared_ptr<Runner> runner_;
  std::string device_;
};

}  // namespace shadestep
