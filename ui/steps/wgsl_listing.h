// A step as WGSL, in which a click selects and the pointer shows a type.

#pragma once

#include "ui/model/window.h"
#include "ui/steps/step_view.h"

namespace shadestep::ui {

// `lit` and `reveal` are as in a Listing.
void draw_wgsl_listing(const Window& window, Rect area, const PrintedStep& step,
                       std::span<const Span> lit, bool reveal);

}  // namespace shadestep::ui
