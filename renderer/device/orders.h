// A Residence as it crosses to the device's process, where what is held goes by number.

#pragma once

#include <cstdint>
#include <vector>

#include "renderer/job/archive.h"
#include "renderer/job/residence.h"

namespace shadestep {

inline void fields(Archive& archive, Version& x) { archive(x.resource, x.after); }

inline void fields(Archive& archive, Look& x) {
  archive(x.version, x.view, x.area, x.longest_side, x.decompress);
}

namespace vulkan {

struct Start {
  ResourceId resource;
  uint64_t held = 0;
};

struct Orders {
  std::vector<Start> starts;
  std::vector<Look> looks;
  std::vector<Version> holds;
  uint64_t first_hold = 0;  // The number for the first of those. The others count on from it.
  bool count = false;
  bool time = false;
  std::optional<std::array<uint32_t, 3>> traced;
  bool traced_alone = false;
};

inline void fields(Archive& archive, Start& x) { archive(x.resource, x.held); }

inline void fields(Archive& archive, Orders& x) {
  archive(x.starts, x.looks, x.holds, x.first_hold, x.count, x.time, x.traced, x.traced_alone);
}

}  // namespace vulkan
}  // namespace shadestep
