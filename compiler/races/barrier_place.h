// Finds where in the user's text a barrier would come between two accesses of one workgroup.

#pragma once

#include "compiler/races/subject.h"

namespace shadestep::races {

struct BarrierPlace {
  enum class Need : uint8_t {
    unknown,
    between,            // After `earlier` and before `later`.
    round,              // At the end of `loop`'s body.
    between_and_round,  // Both, since the loop has no barrier yet.
    inside,             // `earlier` makes both accesses, so it has to be split.
  };

  Need need = Need::unknown;
  Node earlier;  // Statements.
  Node later;
  Node loop;
  Node branch;  // The innermost `if` or `switch` around the barrier, if there is one.

  bool operator==(const BarrierPlace&) const = default;
};

// The accesses are nodes of the source. They may have been made in different laps.
BarrierPlace find_barrier_place(const Program& source, Function entry, SharedSpace space,
                                std::array<Node, 2> accesses, bool is_same_lap);

}  // namespace shadestep::races
