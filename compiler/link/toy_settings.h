// What a toy from compute.toys says about how it is run.

#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <string>

namespace shadestep {

struct ToySettings {
  std::map<std::string, double, std::less<>> sliders;  // Their saved values.
  bool float32 = false;                                // Of its passes.
  bool has_storage = false;
  // These three are by entry point.
  std::map<std::string, std::array<uint32_t, 3>, std::less<>> workgroups;
  std::map<std::string, uint32_t, std::less<>> repeats;
  std::set<std::string, std::less<>> once;
};

}  // namespace shadestep
