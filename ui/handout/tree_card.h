// A pass's tree diff, as a card of a page.

#pragma once

#include "renderer/plan/plan.h"
#include "ui/handout/html.h"

namespace shadestep::ui::handout {

// Empty unless the step is a pass that does more than respell literals.
Html tree_card(const Plan& plan, const Step& step);

}  // namespace shadestep::ui::handout
