// What a device is and what it can do, as plain data.

#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "compiler/source/failure.h"

namespace shadestep {

struct DeviceInfo {
  uint32_t index = 0;
  std::string name;
  std::string kind;    // "discrete GPU", "integrated GPU", "virtual GPU", "CPU" or "other".
  std::string driver;  // Its name and version.
  std::string vulkan_version;
  std::string unusable;  // Why no job can run on it. Empty if they can.
  // RADV's stand-in for a GPU that is not there has no memory, and crashes if it is given work.
  bool only_compiles = false;

  // The iterations that all loops of one invocation may take before the driver itself cuts them
  // short. None where it never does.
  std::optional<uint32_t> loop_limit;
  bool vertex_stores = false;  // Whether the stage can write buffers.
  bool fragment_stores = false;
  uint32_t immediate_bytes = 128;
  uint32_t bind_groups = 4;

  // Those that matter to WGSL, by their Vulkan names.
  std::map<std::string, bool> features;
  std::map<std::string, uint64_t> limits;
};

// By index, or by a part of the name in any case. With no choice, the usable one likely to be
// fastest.
Outcome<DeviceInfo> choose_device(std::span<const DeviceInfo> devices, std::string_view choice);

}  // namespace shadestep
