// Runs a simulation until a call writes a NaN.

#pragma once

#include <array>
#include <optional>
#include <string>

#include "renderer/project/project.h"

namespace shadestep {

struct FirstNan {
  uint32_t frame = 0;
  uint32_t call = 0;
  ResourceId resource;
  uint64_t offset = 0;              // In a buffer.
  std::array<uint32_t, 3> texel{};  // In a texture's `level`: x, y, and the layer or slice.
  uint32_t level = 0;
  std::string place;  // `particles[17].velocity`, or `picture at 40, 17`.
};

// Looks at the project's frame, which it has reached, and those after it: `frames` in all. A NaN
// counts where there was none before. The project is left at the last frame that was looked at.
Outcome<std::optional<FirstNan>> find_nan(Project& project, uint32_t frames,
                                          const Project::GoOn& go_on);

}  // namespace shadestep
