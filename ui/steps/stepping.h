// Moving through the step list, and switching its passes.

#pragma once

#include <span>
#include <string_view>

#include "renderer/plan/steps.h"

namespace shadestep::ui {

// The next step in a direction, 1 or -1, or `from` if there is none.
size_t neighbour(std::span<const Step> steps, size_t from, int direction, bool skip_idle);

// The options with one pass turned on or off. It fails if another pass would lack one it needs.
Outcome<LoweringOptions> switch_pass(LoweringOptions options, Target target, std::string_view pass,
                                     bool on);

}  // namespace shadestep::ui
