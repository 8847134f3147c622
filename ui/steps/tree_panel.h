// A step's syntax tree, with each node's type and the diff's marks.

#pragma once

#include <map>
#include <vector>

#include "ui/model/window.h"
#include "ui/steps/step_view.h"

namespace shadestep::ui {

struct TreeRow {
  size_t node = 0;  // In Printed::nodes.
  uint32_t depth = 0;
  bool has_children = false;
  bool open = false;
  // Both are written when the row is first drawn.
  std::string kind;
  std::string type;
};

// What the user has opened or closed, by index. Other nodes are open if a change lies inside them.
using Openings = std::map<size_t, bool>;

class Rows;

class TreePanel {
 public:
  void draw(const Window& window, Rect area, Rect tools);

 private:
  const PrintedStep& side() const { return after_ ? view_->after : view_->before; }
  std::optional<size_t> prepare(const Window& window);
  void draw_row(const Window& window, const Rows& rows, size_t index);

  std::shared_ptr<const StepView> view_;
  bool after_ = true;
  Openings openings_;
  bool stale_ = true;
  std::vector<TreeRow> rows_;
  Watch<uint64_t> selection_;
  std::vector<size_t> lit_;
};

}  // namespace shadestep::ui
