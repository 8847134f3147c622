#include "renderer/frame/status_buffers.h"

namespace shadestep {

void add_status_buffers(std::vector<StatusBuffer>& all, uint32_t call,
                        std::span<const std::optional<uint32_t>> buffers) {
  for (size_t stage = 0; stage < buffers.size(); ++stage) {
    if (buffers[stage]) {
      all.push_back({call, stage, *buffers[stage]});
    }
  }
}

void look_at_statuses(Residence& residence, const Job& job, std::span<const StatusBuffer> all) {
  const auto end = static_cast<uint32_t>(job.calls.size());
  for (const StatusBuffer& status : all) {
    residence.looks.push_back({{{ResourceKind::buffer, status.buffer}, end}});
  }
}

}  // namespace shadestep
