// The flags of `trace` that ask about a whole workgroup.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/flags/arguments.h"

namespace shadestep {

struct WorkgroupQuestion {
  std::optional<uint32_t> barrier;  // From 1. `end` is the largest number.
  std::string variable;
  std::optional<uint32_t> line;
  uint32_t arrival = 1;
  bool only_subgroup = false;
  bool races = false;
};

std::vector<Flag> workgroup_flags();
// None without --workgroup. Throws a Failure.
std::optional<WorkgroupQuestion> read_workgroup_question(const Arguments& arguments);

}  // namespace shadestep
