// The data races of a pipeline, and which changes of its output they can account for.

#pragma once

#include <span>
#include <string>
#include <vector>

#include "renderer/verify/compare.h"

namespace shadestep {

struct KnownRace {
  std::string message;  // Names both sides.
  std::string advice;
  std::vector<std::string> out_of_reach;  // As in a hazards::Race.
};

// Writes of the same value are left out, since they change nothing. So is a stage that cannot be
// checked: there, only a result that varies from run to run shows a race.
std::vector<KnownRace> find_known_races(Runner& runner, const Plan& plan, const Inputs& inputs,
                                        double timeout_seconds);

// A race that reaches the first output that differs, if each of them is reached by one.
const KnownRace* race_behind(const Differences& differences, std::span<const KnownRace> races);

}  // namespace shadestep
