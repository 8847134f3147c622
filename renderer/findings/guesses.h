// Which guessed inputs a hazard rests on. They are followed back from its place, through the vertex
// stage and through the calls that wrote what it reads.

#pragma once

#include <map>
#include <string>
#include <vector>

#include "compiler/analysis/influences.h"
#include "renderer/frame/dataflow.h"
#include "renderer/frame/frame.h"
#include "renderer/hazards/hazard.h"

namespace shadestep::findings {

// The stages of a call that the user wrote.
std::vector<const PlannedStage*> own_stages(const Frame& frame, uint32_t call);
// None if the call binds nothing for that variable of its stage.
const JobBinding* binding_of(const JobCall& call, const PlannedStage& stage, Node variable);

class FrameGuesses {
 public:
  FrameGuesses(const Frame& frame, const Dataflow& flow) : frame_(frame), flow_(flow) {}

  // Such as `params.gain`, `the length of cells` and `the dispatch`.
  std::vector<std::string> behind(const hazards::Hazard& hazard, uint32_t call,
                                  const PlannedStage& stage);
  bool is_size_guessed(ResourceId resource) const;
  bool is_dispatch_guessed(uint32_t call) const;
  // Worked out once for each stage.
  const Influences& influences(const PlannedStage& stage);

 private:
  class Trail;

  const Frame& frame_;
  const Dataflow& flow_;
  std::map<const PlannedStage*, Influences> influences_;
};

}  // namespace shadestep::findings
