// Where the two accesses of a data race stand among the barriers.

#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "renderer/hazards/hazard.h"
#include "renderer/workgroup/memory_log.h"

namespace shadestep::workgroup {

enum class RaceSpan : uint8_t { one_workgroup, two_workgroups, fragments };

// A barrier, or the start or the end of an invocation.
struct Landmark {
  std::string text;
  std::optional<uint32_t> barrier;  // From 1.
  Span span;
};

struct RaceSide {
  std::string who;    // `invocation 8, 0, 0`.
  std::string where;  // `workgroup 0, 0, 0`, or a fragment's depth.
  trace::Invocation invocation{};
  bool writes = false;
  Span span;
  Landmark above;
  Landmark below;
};

struct RacePicture {
  std::shared_ptr<const Source> source;
  RaceSpan reach = RaceSpan::one_workgroup;
  std::string place;
  std::array<RaceSide, 2> sides;  // The hazard's first, and the other.
  // In one workgroup: the barriers that part the two, but order other memory, and the side that
  // comes before them.
  std::vector<Landmark> between;
  size_t earlier = 0;
  std::string verdict;  // Why nothing orders them, as a sentence.
};

using LogSource = std::function<Outcome<std::shared_ptr<const MemoryLog>>(const TracedGroup&)>;

// `hazard` has a race, and `target` and the logs are of the source.
Outcome<RacePicture> picture_race(const trace::DebugTarget& target, const hazards::Hazard& hazard,
                                  const LogSource& log_of);

}  // namespace shadestep::workgroup
