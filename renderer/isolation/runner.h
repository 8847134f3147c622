// Runs jobs in a child process, so that a driver which crashes or hangs takes down nothing else.
// The child starts on first use, starts again after any mishap, and dies with its parent.

#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "compiler/source/failure.h"
#include "compiler/system/process.h"
#include "renderer/job/device_info.h"
#include "renderer/job/residence.h"

namespace shadestep {

struct Executable;

struct RunnerOptions {
  std::string device;  // A name or an index. Empty for the best one.
  // What the child runs. A test gives build/shadestep.
  std::string program = system::own_program;
  // NAME=VALUE pairs that the child has besides this process's own.
  std::vector<std::string> environment;
  // One of AMD's families. The device is then RADV's stand-in for such a GPU, which only compiles.
  std::string absent_gpu;
};

constexpr double default_timeout_seconds = 10;

// What the children have really done, over the runner's life.
struct RunnerCounts {
  uint32_t devices_opened = 0;
  uint32_t pipelines_built = 0;
  double driver_ms = 0;  // Building pipelines, and from each submission until it had finished.
  uint64_t submissions = 0;
  uint64_t calls_run = 0;
  uint64_t bytes_sent = 0;
  uint64_t bytes_read_back = 0;
};

// Any thread may call it. Calls block, and take turns.
class Runner {
 public:
  explicit Runner(RunnerOptions options = {});
  ~Runner();

  // Once the devices are known, these two do not wait their turn.
  Outcome<std::vector<DeviceInfo>> devices();
  // The one that jobs run on.
  Outcome<DeviceInfo> device();

  // Fails as `unsupported` with the name of the feature or limit that the job needs, and as
  // `device` after a crash, a timeout, `cancel` or a message from the validation layer. The timeout
  // covers the driver's compiling too.
  Outcome<Result> run(const Job& job, double timeout_seconds = default_timeout_seconds);
  // Reads back only what is looked at. The job may have no calls. It fails as `device` if it starts
  // from something that is no longer held.
  Outcome<ResidentResult> run(const Job& job, const Residence& residence,
                              double timeout_seconds = default_timeout_seconds);
  // What the driver makes of the job's last call, with its listings if they are wanted. Nothing
  // runs. It fails as `run` does.
  Outcome<std::vector<Executable>> compile(const Job& job, bool listings,
                                           double timeout_seconds = default_timeout_seconds);
  // Ends the run in progress, if there is one, without waiting. That costs a new child, so let a
  // run that will soon end finish.
  void cancel();

  // These do not wait their turn. The child's process id is 0 while there is none.
  int child_id() const;
  const RunnerOptions& options() const;
  RunnerCounts counts() const;
  bool still_holds(const Held& held) const;  // False once its child has gone.

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace shadestep
