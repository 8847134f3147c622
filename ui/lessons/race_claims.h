// Claims about hazards, such as races, and about a workgroup's memory and barriers.

#pragma once

#include "renderer/findings/frame_search.h"
#include "ui/lessons/finding.h"
#include "ui/lessons/player.h"

namespace shadestep::ui::lessons {

Finding test_hazards(const Claim& claim, const findings::FrameHazards& hazards);
// The setup has run.
Finding test_workgroup(const Claim& claim, const PageSetup& page_setup, const PlayedSetup& played);

}  // namespace shadestep::ui::lessons
