// How a side of a diff takes part in the linked selection.

#pragma once

#include <optional>
#include <span>

#include "ui/model/window.h"
#include "ui/steps/step_view.h"

namespace shadestep::ui {

// The pointer is at `offset`, in or beside `piece` of a line. A click selects what is there, and
// otherwise a tooltip says what it is and why it changed.
void point_at(const Window& window, const StepView& view, const PrintedStep& side, Span piece,
              uint32_t offset, bool clicked);
// The same for WGSL. `offset` is none beside the text, and `marks` are those of the changes there.
void point_at_node(const Window& window, const PrintedStep& side, std::optional<uint32_t> offset,
                   bool clicked, std::span<const Mark> marks = {});
// `tree` is the one that the side is written from, if it is no tree itself.
std::vector<Span> spans_to_light(const PrintedStep& side, const Printed& tree, Node selected);

}  // namespace shadestep::ui
