// A depth or stencil test, worked out on the host.

#pragma once

#include "renderer/job/sampler.h"

namespace shadestep {

// A comparison has one bit for each outcome that passes.
inline bool passes(Comparison comparison, double own, double other) {
  return (static_cast<unsigned>(comparison) & (own < other ? 1U : own == other ? 2U : 4U)) != 0;
}

}  // namespace shadestep
