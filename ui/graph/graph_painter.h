// Draws a graph: its constructs, edges and blocks, with what changed and the path that was taken.

#pragma once

#include "ui/graph/camera.h"
#include "ui/graph/graphs.h"
#include "ui/widgets/instruction_hover.h"

namespace shadestep::ui {

struct GraphScene {
  const Graphs& graphs;
  const DrawnGraph& drawn;
  const graph::FlowCounts* counts = nullptr;
  std::optional<GraphPlace> hovered;
  InstructionHover instruction;
};

// Only what is in the camera's view.
void paint_graph(const Context& ui, const GraphCamera& camera, const GraphScene& scene);
// All of it in `map`'s view, with a frame around what `camera` sees.
void paint_overview(const Context& ui, const GraphCamera& map, const GraphCamera& camera,
                    const GraphScene& scene);

// Where a row's text begins.
float text_left(const GraphCamera& camera, const graph::GraphLayout& layout, size_t block);

}  // namespace shadestep::ui
