// What verifying every step and the discard lab have found so far. The BackgroundVerifier fills it
// in.

#pragma once

#include <memory>
#include <optional>

#include "compiler/source/failure.h"

namespace shadestep {
struct Verification;
}  // namespace shadestep

namespace shadestep::ui {

struct LabView;

struct VerifyResults {
  // While the work is done again, the last complete results stay up, and are not `current`.
  std::shared_ptr<const Verification> verification;
  bool current = false;
  std::shared_ptr<const LabView> lab;
  std::shared_ptr<const Failure> lab_failure;
  bool lab_current = false;
  // How many steps have been run so far. None while nothing is being verified.
  std::optional<size_t> steps_done;

  bool operator==(const VerifyResults&) const = default;
};

}  // namespace shadestep::ui
