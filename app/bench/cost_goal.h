// Whether measuring costs in the background slows the next keystroke.

#pragma once

#include <span>

#include "app/bench/goals.h"

namespace shadestep::bench {

// On the last of the samples that can be edited and run.
GoalRow typing_during_costs(std::span<const Sample> samples);

}  // namespace shadestep::bench
