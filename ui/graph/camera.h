// Which part of a graph is on the screen, and how large.

#pragma once

#include "compiler/graph/graph_layout.h"
#include "ui/widgets/context.h"

namespace shadestep::ui {

struct GraphCamera {
  Rect view;
  graph::GraphPoint centre;
  float zoom = 1;  // Pixels for each unit.

  ImVec2 on_screen(graph::GraphPoint point) const;
  // In whole pixels.
  Rect on_screen(const graph::GraphBox& box) const;
  graph::GraphPoint under(ImVec2 pixel) const;
  bool shows_all_of(const graph::GraphBox& box) const;

  void pan(ImVec2 pixels);
  // To the next size at which text is sharp. What is at `pixel` stays there.
  void step_zoom(const Context& ui, int direction, ImVec2 pixel);
  void fit(const Context& ui, const graph::GraphBox& whole);
  // All of it if that can be read, and otherwise its entry block.
  void open(const Context& ui, const graph::GraphLayout& layout);
  void reveal(const graph::GraphBox& box);
  // Stops the graph from getting lost, by moving or by shrinking.
  void keep_near(const graph::GraphBox& whole);
};

// The largest that fit a row at this zoom. None if even the smallest do not.
const ZoomFonts* fonts_at(const Context& ui, float zoom);

}  // namespace shadestep::ui
