// Says what the two sides of a race did, and what would mend it.

#pragma once

#include "compiler/races/pairs.h"
#include "renderer/hazards/hazard.h"
#include "renderer/inputs/stages.h"

namespace shadestep::hazards {

Hazard describe_race(const races::Shadow& shadow, const PlannedStage& stage,
                     const races::RacingPair& pair);

}  // namespace shadestep::hazards
