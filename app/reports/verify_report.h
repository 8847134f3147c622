// What `verify` prints about one file, for people and as JSON.

#pragma once

#include <optional>
#include <string>

#include "renderer/verify/discard_lab.h"

namespace shadestep {

struct VerifyReport {
  std::string file;
  std::string device;
  double tolerance = default_tolerance;
  Verification verification;
  std::optional<Outcome<DiscardMap>> discards;  // For a shader that can.
};

std::string report_text(const VerifyReport& report);
// One line.
std::string report_json(const VerifyReport& report);

}  // namespace shadestep
