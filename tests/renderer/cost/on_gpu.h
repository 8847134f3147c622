// Machine code for a few lines of WGSL, from RADV's null device under the validation layer.

#pragma once

#include "renderer/cost/costs.h"
#include "renderer/frame/building.h"
#include "tests/renderer/scene/pipeline.h"
#include "tests/support/null_device.h"

namespace shadestep::test {

inline cost::OpenGpu absent_gpu(const std::string& name) {
  return value_of(cost::open_gpu({.runner = validated(), .gpu = name}, shared_runner()));
}

// Of the call that runs the chosen entry point.
inline cost::CallPipeline call_pipeline(const Pipeline& pipeline) {
  const Frame frame = frame_of_shader(std::make_shared<Plan>(pipeline.plan),
                                      std::make_shared<Inputs>(pipeline.inputs));
  const size_t call =
      pipeline.plan.chosen().stage() == Stage::compute ? 0 : frame.sources.size() - 1;
  return value_of(cost::pipeline_of(frame, static_cast<uint32_t>(call), DiscardMode::kill));
}

}  // namespace shadestep::test
