// Gives a job one more buffer, and returns its number.

#pragma once

#include "renderer/job/job.h"

namespace shadestep {

inline uint32_t add_buffer(Job& job, const Blob& bytes) {
  job.buffers.push_back(bytes);
  return static_cast<uint32_t>(job.buffers.size() - 1);
}

}  // namespace shadestep
