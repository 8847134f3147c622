// Something that a shader did on the device, and whose result WGSL leaves open or is likely wrong.

#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/source/failure.h"
#include "compiler/tree/node.h"

namespace shadestep::hazards {

enum class HazardKind : uint8_t {
  not_finite,
  out_of_bounds,
  division_by_zero,
  data_race,
  texel_out_of_bounds,
  undefined_argument,
  subgroup_lane,
  precision,
  not_written,
  subgroup_size,
  webgpu_limit,
};

// As JSON has it, such as `data race`.
std::string_view hazard_name(HazardKind kind);

// One invocation at one place, at one time. That is enough for the debugger to go there.
struct Occurrence {
  Node node;
  // The pixel and the bits of its depth; the vertex and instance; or the global id.
  std::array<uint32_t, 3> here{};
  uint32_t laps = 0;  // How many calls and loop iterations had begun, the entry point's included.

  // `here`, without a fragment's depth.
  std::array<uint32_t, 3> invocation(Stage stage) const {
    return {here[0], here[1], stage == Stage::compute ? here[2] : 0};
  }
};

// The rest of a data race.
struct Race {
  Occurrence other;                       // It always writes.
  bool writes = false;                    // Whether the hazard's first does too.
  std::vector<std::string> out_of_reach;  // The stage's variables that cannot depend on who wins.
};

// Its message and advice are worded as a Diagnostic's message is, with code in backticks. Reports
// add the name of the kind, the place in the text, the count and the first invocation.
struct Hazard {
  HazardKind kind = HazardKind::not_finite;
  Severity severity = Severity::error;
  Occurrence first;     // The earliest in the grid, so the same on every run.
  uint32_t count = 0;   // Of the invocations that have it. 0 if it is of no one invocation.
  std::string message;  // What happened, as a sentence.
  std::string advice;   // What would mend it, if that is known.
  std::string place;    // In memory, such as `tile[7]`.
  std::optional<Race> race;
};

struct Hazards {
  std::vector<Hazard> found;           // In the order of the text.
  std::optional<Failure> fault;        // Such as a loop that was stopped: there may be more.
  std::vector<std::string> unchecked;  // What was not searched, and why.
};

}  // namespace shadestep::hazards
