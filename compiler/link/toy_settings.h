// What a toy from compute.toys says about how it is run.

#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace shadestep {

struct ToySettings {
  std::map<std::string, double, std::less<>> sliders;                      // Their saved values.
  std::map<std::string, std::array<uint32_t, 3>, std::less<>> workgroups;  // By entry point.
  // SCREEN_WIDTH and SCREEN_HEIGHT, if the code depends on them.
  std::optional<std::array<uint32_t, 2>> screen;
};

}  // namespace shadestep
