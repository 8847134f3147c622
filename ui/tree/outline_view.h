// A step's whole syntax tree as an outline, with each node's type and the diff's marks.

#pragma once

#include <map>
#include <vector>

#include "ui/model/window.h"
#include "ui/tree/node_label.h"

namespace shadestep::ui {

struct OutlineRow {
  size_t node = 0;  // In Printed::nodes.
  uint32_t depth = 0;
  bool has_children = false;
  bool open = false;
  // Both are written when the row is first drawn.
  NodeLabel label;
  std::string type;
};

// What the user has opened or closed, by index. Other nodes are open if a change lies inside them.
using Openings = std::map<size_t, bool>;

class Rows;

class OutlineView {
 public:
  void draw(const Window& window, Rect area);

 private:
  const PrintedStep& side() const { return after_ ? view_->after : view_->before; }
  std::optional<size_t> prepare(const Window& window);
  void draw_row(const Window& window, const Rows& rows, size_t index);

  std::shared_ptr<const StepView> view_;
  bool after_ = true;
  Openings openings_;
  bool stale_ = true;
  std::vector<OutlineRow> rows_;
  Watch<uint64_t> selection_;
  std::vector<size_t> lit_;
};

// The whole outline, for the clipboard.
std::string outline_text(const Model& model);

}  // namespace shadestep::ui
