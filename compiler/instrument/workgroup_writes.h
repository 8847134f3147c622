// Makes one workgroup list its writes to workgroup memory, and the barriers between them.
//
//   tile[i] = a + b;         let value = a + b;
//   workgroupBarrier();  ->  note(1u, laps, min(i, 63u), value);
//                            tile[i] = value;
//                            note(2u, laps);
//                            workgroupBarrier();

#pragma once

#include <array>
#include <string>
#include <vector>

#include "compiler/instrument/members.h"

namespace shadestep {

// The first counter goes on past `room`. The records follow, in the order in which they came.
struct WriteListHeader {
  MemberHeader members;
  uint32_t room = 0;
  std::array<uint32_t, 3> padding{};
};

// A larger value takes several.
struct WriteRecord {
  uint32_t site = 0;
  uint16_t member = 0;
  uint16_t length = 0;  // Of `words`. An atomic has 1, and then what it held before.
  uint32_t laps = 0;    // How many calls and loop iterations had begun.
  uint32_t first = 0;   // Among the scalars of all workgroup variables.
  std::array<uint32_t, 4> words{};
};

struct SharedVariable {
  std::string name;
  Type type;                      // With the overrides' values.
  std::optional<uint32_t> first;  // Its first scalar. None for a buffer, which has only bytes.
};

struct ListedWrites {
  Program program;
  std::vector<Node> sites;  // In the step: an assignment, or the call of an atomic or a barrier.
  std::vector<SharedVariable> variables;
  uint32_t scalars = 0;
};

// Throws a CompileError.
ListedWrites instrument_for_writes(const ProbeSetup& setup);

}  // namespace shadestep
