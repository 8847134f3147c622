// What a job's buffers hold between its calls, as far as copies and clears alone have written them.

#pragma once

#include <map>
#include <set>
#include <span>
#include <vector>

#include "renderer/job/job.h"

namespace shadestep {

class HostBuffers {
 public:
  // The job is sound, and must outlive this. It may gain calls and resources.
  explicit HostBuffers(const Job& job) : job_(job) {}

  // Moves on until that many calls have run.
  void go_to(size_t calls);
  // Back to before the first call, as is needed once a buffer's first contents have changed.
  void rewind();

  // Both are empty once a shader may have written it, or it has had a texture's bytes.
  std::span<const uint8_t> bytes(uint32_t buffer) const;
  Blob blob(uint32_t buffer) const;

 private:
  void follow(const JobCall& call);
  std::span<uint8_t> to_change(uint32_t buffer);

  const Job& job_;
  size_t calls_run_ = 0;
  std::set<uint32_t> unknown_;
  std::map<uint32_t, std::vector<uint8_t>> changed_;
};

}  // namespace shadestep
