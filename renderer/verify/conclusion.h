// What the verdicts of a shader's steps, or of all the calls of a frame, come to.

#pragma once

#include <optional>
#include <span>
#include <string>

#include "renderer/verify/discard_lab.h"

namespace shadestep {

struct CallVerification {
  uint32_t index = 0;
  std::string label;  // Empty for a lone shader.
  Verification verification;
  std::optional<Outcome<DiscardMap>> discards;  // For a shader that can.
};

bool compared_any(std::span<const CallVerification> calls);
// A call that had nothing to compare is no fault, as long as another had.
bool are_all_ok(std::span<const CallVerification> calls);

// Whole lines, which name each call and pass that is at fault.
std::string conclusion_of(const Verification& verification);
std::string conclusion_of(std::span<const CallVerification> calls);

}  // namespace shadestep
