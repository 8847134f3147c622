// Makes each invocation of one workgroup keep the value that a variable has at one moment: at one
// of the debugger's stops, in given iterations of the loops around it, and by way of given calls.
//
// The moment comes in the report, so stepping needs no new pipeline. Each loop counts down to the
// wanted iteration, and an invocation has arrived once it is at the stop with nothing left:
//
//   loop {              var left = peek(7u);
//     v += 1;       ->  loop {
//   }                     left--;
//                         v += 1;
//                         kept = select(v, kept, arrived);
//                         arrived |= wanted == 3u && left == 0u;
//                       }

#pragma once

#include <vector>

#include "compiler/instrument/members.h"
#include "compiler/instrument/tracing.h"

namespace shadestep {

// Of a larger variable, only the first are kept.
constexpr uint32_t most_kept_scalars = 64;

// As a Site has them, but that a call is known by its function.
struct StopPoint {
  Node node;
  SiteKind kind = SiteKind::statement;

  bool operator==(const StopPoint&) const = default;
};

// Each member has this row, and then the variable's scalars, filled up to whole rows.
struct KeptHeader {
  uint32_t arrived = 0;
  uint32_t visits = 0;    // To the stop, up to and including the wanted one.
  uint32_t subgroup = 0;  // The local index of one invocation in it.
  uint32_t ended = 0;
};

// After its MemberHeader the report has the index of the wanted stop, and then a word for each
// fork: the wanted iteration of a loop, from 1, and for a call 0 if it is on the way and else 1.
struct KeptVariable {
  Program program;
  std::vector<StopPoint> stops;
  std::vector<Node> forks;
  Type type;
  uint32_t scalars = 0;
};

// `declaration` is a parameter, a `let`, or a function or private `var`. A pointer stands for what
// it points to. Throws a CompileError.
KeptVariable instrument_for_variable(const ProbeSetup& setup, Node declaration,
                                     bool with_subgroups);

// Whether anything but an assignment under its own name, in its own function, can change it.
bool is_exposed(const Program& program, Node declaration);

}  // namespace shadestep
