// Tells the differences that two correct devices may have from those that they may not.
//
// No one tolerance does that: `sin` may be off by 1/2048, a sum only by its last bit, and either
// can tip a pixel over an edge. So the shader runs many times with every inexact operation nudged
// as far as WGSL and Vulkan allow, and each value may differ by as much as that moves it.

#pragma once

#include "renderer/verify/compare.h"
#include "renderer/verify/replay.h"

namespace shadestep {

// An error is relative to the larger value, or to 1 if both are smaller.
struct Precision {
  // Those that differ where an allowed error makes the result jump: at the edge of a triangle, of a
  // branch or of a rounding. The errors leave them out.
  uint64_t edge_pixels = 0;
  uint64_t edge_values = 0;  // In buffers.
  uint64_t inexact = 0;      // The other texels and values that differ at all.
  double largest_error = 0;
  double typical_error = 0;  // Their median.
  // Why the nudged shader did not run. Then only the tolerance was allowed.
  std::optional<Failure> failure;
};

struct DeviceComparison {
  Differences forbidden;
  Precision precision;
};

// `reference` is the shader that is nudged. Each device's limits say how coarse it may be.
DeviceComparison compare_devices(const std::vector<Written>& theirs,
                                 const std::vector<Written>& ours, double tolerance,
                                 const Replay& reference, std::span<const DeviceInfo> devices);

}  // namespace shadestep
