// The part of the Graph pane that pans and zooms, and that the pointer and the keys move about in.

#pragma once

#include "ui/graph/graph_painter.h"
#include "ui/model/window.h"

namespace shadestep::ui {

class GraphView {
 public:
  // The graph has been laid out. `counts` are its own, if a path is on show.
  void draw(const Window& window, Rect area, const graph::FlowCounts* counts);
  void fit() { aim_ = Aim::whole; }

 private:
  // Until the user moves it, the camera follows the graph and the pane's size.
  enum class Aim : uint8_t { opening, whole, free };

  void aim(const Window& window, Rect area);
  void take_keys(const Window& window);
  std::optional<GraphPlace> take_pointer(const Window& window, Rect area);
  void draw_overview(const Context& ui, Rect strip, const GraphScene& scene);

  GraphCamera camera_;
  Aim aim_ = Aim::opening;
  Watch<std::tuple<uint64_t, std::string, bool>> shown_;
  Watch<uint64_t> focus_;
};

}  // namespace shadestep::ui
