// From a command line to a plan and its inputs. The user's own mistakes are found before a device
// is asked for.

#pragma once

#include "app/command.h"
#include "renderer/inputs/inputs.h"
#include "renderer/isolation/runner.h"
#include "renderer/plan/plan.h"

namespace shadestep {

// All that a command needs to run steps.
struct Prepared {
  ExitStatus status = ExitStatus::success;  // If it is not, the rest is incomplete.
  PlanRequest request;
  Plan plan;
  Inputs inputs;
  DiscardMode discard = DiscardMode::kill;
  double timeout = default_timeout_seconds;

  const Source& source() const { return *request.shader.source; }
};

// Reads the command's first file under its shader, scene and device flags, and reports what is
// wrong.
Prepared prepare(const Arguments& arguments, Runner& runner);

}  // namespace shadestep
