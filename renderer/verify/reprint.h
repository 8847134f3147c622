// Every step must print as WGSL that the checker accepts again, and be free of the forms that its
// pass needs absent or removes. This finds the first that fails.

#pragma once

#include <optional>

#include "renderer/plan/plan.h"

namespace shadestep {

struct InvalidStep {
  size_t step = 0;
  Failure failure;  // It names the pass.
};

std::optional<InvalidStep> find_invalid_step(const Plan& plan);

}  // namespace shadestep
