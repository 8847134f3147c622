// Makes every invocation report its first NaN or Inf, its first index out of bounds and its first
// integer division by zero. Later ones mostly follow from these.

#pragma once

#include <array>
#include <vector>

#include "compiler/instrument/probe.h"

namespace shadestep {

enum class HazardKind : uint8_t { not_finite, out_of_bounds, division_by_zero };

struct HazardSite {
  HazardKind kind = HazardKind::not_finite;
  Node node;
};

struct HazardExample {
  std::array<uint32_t, 3> here{};
  uint32_t laps = 0;  // How many calls and loop iterations had begun, the entry point's included.
};

// The buffer has a HazardTally for each site, then the width and the height of the invocations'
// grid, and then HazardExamples for each site. An invocation's rank is the higher, the earlier it
// comes in the grid.
struct HazardTally {
  uint32_t count = 0;
  uint32_t highest_rank = 0;
};

struct HazardExamples {
  uint32_t only_rank = 0;  // If the host sets it, no other invocation reports.
  std::array<HazardExample, 8> first_to_come{};
};

struct HazardProbe {
  Program program;
  std::vector<HazardSite> sites;  // Site 0 stands for none.
};

HazardProbe instrument_for_hazards(const ProbeSetup& setup);

}  // namespace shadestep
