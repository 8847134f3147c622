// The races of a few lines of WGSL.

#pragma once

#include "renderer/hazards/races.h"
#include "tests/renderer/scene/pipeline.h"

namespace shadestep::test {

inline hazards::Hazards races_of(const Pipeline& pipeline, Runner& runner = shared_runner(),
                                 hazards::RaceBounds bounds = {}) {
  hazards::Hazards races = value_of(
      hazards::find_races({runner, pipeline.plan, pipeline.inputs, pipeline.plan.chosen().stage(),
                           std::nullopt, DiscardMode::kill, 60},
                          bounds));
  REQUIRE_FALSE(races.fault.has_value());
  return races;
}

}  // namespace shadestep::test
