// Finds in a log the pairs of accesses that nothing orders.

#pragma once

#include "compiler/races/access_log.h"

namespace shadestep::races {

// The race between two sites, by its earliest example: one across workgroups if there is any, and
// otherwise one of the first epoch that has it.
struct RacingPair {
  LoggedAccess first;  // The reader, if either is.
  LoggedAccess other;  // A writer.
  bool is_across_groups = false;
  bool is_same_value = false;
  bool is_update = false;  // The reader goes on to write the cell, where the other does.
  bool collides = false;   // Two invocations of a workgroup write one cell there, in the same lap.
  uint32_t count = 0;      // Of the invocations on the first side.
};

// One for each pair of sites, and another if they also race with the same value. Those that are
// likelier to be a cause come first: reads, then writes, then writes of the same value.
std::vector<RacingPair> find_pairs(const RaceSubject& subject, std::vector<LoggedAccess> log);

}  // namespace shadestep::races
