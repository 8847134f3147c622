// Numbers, colours and directions that the pointer drags, or that are typed after a click.

#pragma once

#include "renderer/scene/scene.h"
#include "ui/widgets/context.h"
#include "ui/widgets/number_range.h"

namespace shadestep::ui {

// Each returns whether the user changed the value.
bool number_fields(const Context& ui, Rect box, Numbers& numbers, NumberRange range = {});
// Of three or four numbers. A click opens a picker.
bool color_swatch(const Context& ui, Rect box, Numbers& color);
// A ball with a mark where the first three numbers point. Dragging turns them.
bool direction_ball(const Context& ui, Rect box, Numbers& direction);
// At the left of `box`.
bool check_box(const Context& ui, Rect box, bool on);

}  // namespace shadestep::ui
