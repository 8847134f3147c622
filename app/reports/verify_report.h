// What `verify` prints about one file, for people and as JSON.

#pragma once

#include <string>

#include "renderer/verify/conclusion.h"

namespace shadestep {

struct VerifyReport {
  std::string file;
  std::string device;
  double tolerance = default_tolerance;
  std::vector<CallVerification> calls;
};

std::string report_text(const VerifyReport& report);
// One line.
std::string report_json(const VerifyReport& report);

}  // namespace shadestep
