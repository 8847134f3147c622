// The second look at a stage, which only suspects need: whether their results reach an output.
//
// Each suspect has some bits of a word as its marks: one for its first offence in an invocation,
// one for the second, and so on, and the last for all the rest. Every value that may rest on one
// gets a shadow that carries the marks along, also through workgroup memory and between lanes. What
// a marked condition decides is marked too.

#pragma once

#include <array>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "compiler/hazards/screening.h"

namespace shadestep::hazards {

constexpr uint32_t most_followed = 32;

struct SuspectTally {
  uint32_t affected = 0;  // How many invocations have an output that rests on it.
  // The highest among offenders. One whose own output is affected has a higher rank than any other,
  // and then one that comes earlier in the grid.
  uint32_t rank = 0;
  uint32_t examples = 0;  // How many were offered.
};

struct OffenceExample {
  std::array<uint32_t, 3> here{};
  uint32_t laps = 0;
  std::array<std::array<uint32_t, 4>, 2> shown{};  // A float is an f32.
};

// The buffer. A run gives examples of the offences that the host asks for.
struct FollowingReport {
  std::array<SuspectTally, most_followed> tallies{};
  uint32_t width = 0;  // Of the invocations' grid.
  uint32_t height = 0;
  uint32_t asked_marks = 0;
  uint32_t unused = 0;
  std::array<uint32_t, most_followed> asked_ranks{};  // 0 asks any offender.
  std::array<std::array<OffenceExample, 8>, most_followed> examples{};

  // For the next run. With no rank, the first offence of any invocation.
  void ask(uint32_t suspect, size_t suspects, uint32_t rank = 0);
};

struct FollowingOptions {
  uint64_t spare_workgroup_bytes = 0;
  std::set<uint32_t> unread_locations;  // Outputs of a vertex shader that nothing takes.
};

struct Following {
  Program program;
  std::vector<std::array<Type, 2>> shown;  // For each suspect. A type may be empty.
  // The workgroup variables that have no room for a shadow, and so count as outputs.
  std::vector<std::string> unfollowed;
};

// For up to `most_followed` suspects. Throws a CompileError.
Following instrument_for_following(const FlatProgram& flat, std::span<const SuspectCheck> suspects,
                                   const FollowingOptions& options);

}  // namespace shadestep::hazards
