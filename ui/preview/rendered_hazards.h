// The hazards of the frame that a renderer holds.

#pragma once

#include "renderer/findings/frame_search.h"
#include "ui/preview/rendering.h"

namespace shadestep::ui {

// The renderer has just rendered this setup.
findings::FrameHazards search_frame(StepRenderer& renderer, const Setup& setup,
                                    const std::function<bool()>& go_on);

}  // namespace shadestep::ui
