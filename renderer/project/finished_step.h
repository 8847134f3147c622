// Where the calls of a frame stand while they are not being stepped through.

#pragma once

#include <algorithm>

#include "renderer/project/setup.h"

namespace shadestep {

// The last pass, or the optimiser's last step if that was chosen for every call.
inline size_t finished_step(const Plan& plan, const Setup& setup) {
  const auto last = std::find_if(plan.steps.rbegin(), plan.steps.rend(),
                                 [](const Step& step) { return step.optimises(); });
  return last != plan.steps.rend() && setup.pass_choices == PassChoices::every_call
             ? last->run
             : plan.last_pass();
}

}  // namespace shadestep
