// The buffers in which the guards of a job's calls report.

#pragma once

#include <optional>
#include <span>
#include <vector>

#include "renderer/job/job.h"
#include "renderer/job/residence.h"

namespace shadestep {

struct StatusBuffer {
  uint32_t call = 0;
  size_t stage = 0;  // In the call's plan.
  uint32_t buffer = 0;
};

// `buffers` are what add_code returned for the call.
void add_status_buffers(std::vector<StatusBuffer>& all, uint32_t call,
                        std::span<const std::optional<uint32_t>> buffers);
// Adds a look at each, in order, as it is at the job's end.
void look_at_statuses(Residence& residence, const Job& job, std::span<const StatusBuffer> all);

}  // namespace shadestep
