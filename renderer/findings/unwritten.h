// The part of an output that a dispatch never wrote. Many outputs are meant to be written only in
// part, so it speaks only where the addresses follow from the invocation's id and not from data,
// the size is no guess, and what was written has a regular shape. Then either a larger dispatch
// writes more, or nothing but the shader's own code keeps it from the rest.

#pragma once

#include <string>
#include <vector>

#include "renderer/findings/guesses.h"
#include "renderer/trace/probed_step.h"

namespace shadestep::findings {

struct UnwrittenPart {
  uint32_t call = 0;
  JobBinding binding;
  hazards::Hazard hazard;
};

class UnwrittenSearch {
 public:
  UnwrittenSearch(const Frame& frame, const Dataflow& flow, FrameGuesses& guesses)
      : frame_(frame), flow_(flow), guesses_(guesses) {}

  // `target` is that call's compute stage. It gives what it could not check, and throws a Failure.
  std::vector<std::string> search(uint32_t call, const trace::DebugTarget& target);
  // Once the calls have been searched: the parts that no other call's stores fill in.
  std::vector<UnwrittenPart> parts() const;

 private:
  struct OutputToMap;

  std::optional<OutputToMap> candidate(uint32_t call, const PlannedStage& stage,
                                       const Resource& resource) const;
  bool stores_to(uint32_t call, const JobBinding& binding) const;
  bool is_only_writer(uint32_t call, ResourceId resource) const;

  const Frame& frame_;
  const Dataflow& flow_;
  FrameGuesses& guesses_;
  std::vector<UnwrittenPart> parts_;
};

}  // namespace shadestep::findings
