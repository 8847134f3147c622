// What a driver says of the machine code that it made, as plain data and in its own words.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/tree/enums.h"

namespace shadestep {

struct DriverStatistic {
  std::string name;
  std::string description;
  double value = 0;
};

struct DriverListing {
  std::string name;
  std::string description;
  std::string text;
};

// A stage may have several, such as one for each width of subgroup, and may share one with another.
struct Executable {
  std::string name;
  std::vector<Stage> stages;
  uint32_t subgroup_size = 0;  // 0 if the driver does not say.
  std::vector<DriverStatistic> statistics;
  std::vector<DriverListing> listings;  // In the order in which the driver makes them.
};

}  // namespace shadestep
