// A workgroup's memory at a barrier, as a card of a page.

#pragma once

#include "ui/handout/html.h"
#include "ui/workgroup/workgroup_work.h"

namespace shadestep::ui::handout {

// Barriers count from 1, and 0 is the end of the shader.
Html memory_card(const WorkgroupAnswer& answer, uint32_t barrier);

}  // namespace shadestep::ui::handout
