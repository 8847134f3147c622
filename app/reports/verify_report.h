// What `verify` prints about one file, for people and as JSON.

#pragma once

#include <optional>
#include <string>

#include "renderer/verify/discard_lab.h"

namespace shadestep {

struct CallVerification {
  uint32_t index = 0;
  std::string label;  // Empty for a lone shader.
  Verification verification;
  std::optional<Outcome<DiscardMap>> discards;  // For a shader that can.
};

struct VerifyReport {
  std::string file;
  std::string device;
  double tolerance = default_tolerance;
  std::vector<CallVerification> calls;

  // In a frame, a call that had nothing to compare is no fault, as long as another had.
  bool ok() const;
};

std::string report_text(const VerifyReport& report);
// One line.
std::string report_json(const VerifyReport& report);

}  // namespace shadestep
