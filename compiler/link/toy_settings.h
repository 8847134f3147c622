// What a toy from compute.toys says about how it is run.

#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>

namespace shadestep {

struct ToySettings {
  std::map<std::string, double, std::less<>> sliders;                      // Their saved values.
  std::map<std::string, std::array<uint32_t, 3>, std::less<>> workgroups;  // By entry point.
};

}  // namespace shadestep
