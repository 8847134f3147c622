// One run on a device, and what came of it, as plain data. A job holds all of its inputs, so it can
// go to another process or into a file. Only a Residence carries anything from one job to the next.
//
// Coordinates are WebGPU's: clip space has Y up and depth from 0 to 1, and pixel 0, 0 is top left.

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "renderer/job/calls.h"

namespace shadestep {

// Each call sees what those before it wrote.
struct Job {
  std::vector<Blob> buffers;
  std::vector<Texture> textures;  // Targets too.
  std::vector<Sampler> samplers;
  std::vector<JobCall> calls;

  // The last of its kind, or none.
  const Draw* draw() const;
  Draw* draw();
  const Dispatch* dispatch() const;
  Dispatch* dispatch();

  bool operator==(const Job&) const = default;
};

// What became of a draw's primitives. The first three are missing on devices that do not count
// them.
struct DrawStatistics {
  std::optional<uint64_t> primitives;
  std::optional<uint64_t> unclipped_primitives;  // Some devices cull before they count these.
  std::optional<uint64_t> fragments;             // Invocations of the fragment shader.
  uint64_t samples_passed = 0;                   // Neither discarded nor failed the depth test.
};

struct Result {
  // One for each of the job's. Those that no call can write are the job's own, unchanged.
  std::vector<Blob> buffers;
  std::vector<Texture> textures;
  std::vector<DrawStatistics> statistics;  // One for each call.
  double milliseconds = 0;  // From submitting the work until the device had finished it.
};

}  // namespace shadestep
