// The child's side of the runner: it answers requests until its parent goes away.
//
// A request is an archive of a Request and its argument. The reply is `true` and the answer, or
// `false`, a FailureKind and a message. Both sides keep a table of the blobs in requests, so
// inputs that stay the same cross only once.

#pragma once

#include <cstdint>

#include "renderer/device/orders.h"
#include "renderer/job/archive.h"
#include "renderer/job/executable.h"

namespace shadestep {

inline void fields(Archive& archive, DriverStatistic& x) {
  archive(x.name, x.description, x.value);
}

inline void fields(Archive& archive, DriverListing& x) { archive(x.name, x.description, x.text); }

inline void fields(Archive& archive, Executable& x) {
  archive(x.name, x.stages, x.subgroup_size, x.statistics, x.listings);
}

}  // namespace shadestep

namespace shadestep::isolation {

constexpr const char* worker_command_name = "device-worker";

enum class Request : uint8_t {
  list,     // Gives the devices.
  open,     // Takes a device's index, and gives it back.
  run,      // Takes the numbers of the blobs and of the holds to drop, a Job and Orders. Gives a
            // RunReply.
  compile,  // Takes the numbers of the blobs to drop, a Job, and whether listings are wanted.
            // Gives Executables.
};

struct RunReply {
  ResidentResult result;
  // The pipelines that the job needed and the device did not have yet.
  uint32_t pipelines_built = 0;
  double building_ms = 0;
  uint32_t submissions = 0;
};

inline void fields(Archive& archive, RunReply& reply) {
  archive(reply.result.seen, reply.result.statistics, reply.result.milliseconds,
          reply.result.call_milliseconds, reply.pipelines_built, reply.building_ms,
          reply.submissions);
}

// Returns only if this process was not started by a Runner.
void serve_parent();

}  // namespace shadestep::isolation
