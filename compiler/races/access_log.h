// The second run of the race check: it logs every access to the cells that the first one marked.
//
// Races are reported from one run's log alone. So each really happened, even in a shader that takes
// its addresses from atomics, and runs differently every time.

#pragma once

#include "compiler/races/touching.h"

namespace shadestep::races {

struct LoggedAccess {
  uint32_t cell = 0;
  uint32_t site = 0;
  // These are as in Touching.
  uint32_t offset = 0;
  uint32_t value = 0;
  uint32_t rank = 0;
  uint32_t laps = 0;
  uint32_t who = 0;
  uint32_t group = 0;  // Each fragment is a group of its own.
  uint32_t epoch = 0;
  uint32_t barriers = 0;
  uint32_t depth = 0;  // The bits of a fragment's.
};

// Where there are more accesses than the log has room for, it can be narrowed. What it then keeps
// depends on counts alone, and not on the order in which the device ran.
class AccessLog {
 public:
  // The shadow must outlive it.
  AccessLog(const Shadow& shadow, std::vector<uint32_t> marked, uint32_t most_bytes);

  // Throws a CompileError.
  Program instrument(const ProbeSetup& setup) const;
  std::vector<uint32_t> empty_report() const;

  // If the report overflowed: watches fewer cells, or else fewer invocations, for another run.
  // False if there is no need, or no way.
  bool narrow(std::span<const uint32_t> report);
  bool is_narrowed() const { return narrowings_ > 0; }

  // Each invocation's are in the order in which it made them.
  std::vector<LoggedAccess> read(std::span<const uint32_t> report) const;

 private:
  void watch_fewer_cells(std::span<const uint32_t> report);
  void watch_fewer_invocations(std::span<const uint32_t> report);

  const Shadow& shadow_;
  std::vector<uint32_t> watched_;
  std::vector<bool> is_region_marked_;
  // For each site, the share of the invocations that is logged, out of UINT32_MAX.
  std::vector<uint32_t> shares_;
  uint32_t room_;
  uint32_t counters_;
  uint32_t words_;
  int narrowings_ = 0;
};

}  // namespace shadestep::races
