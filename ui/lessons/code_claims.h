// Claims about a step's code: its text, its control-flow graph, and the path through that.

#pragma once

#include "ui/lessons/finding.h"
#include "ui/lessons/player.h"

namespace shadestep::ui::lessons {

// For both, the setup has run.
Finding test_code(const Claim& claim, const Lesson& lesson, const PageSetup& page_setup,
                  const PlayedSetup& played);
Finding test_graph(const Claim& claim, const PageSetup& page_setup, const PlayedSetup& played);

}  // namespace shadestep::ui::lessons
