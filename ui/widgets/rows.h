// A scrolling list of rows of one height, which costs only what its visible rows cost.

#pragma once

#include <optional>

#include "ui/widgets/panes.h"

namespace shadestep::ui {

class Rows {
 public:
  // It scrolls sideways too where `width` is more than the area's.
  Rows(const char* id, Rect area, size_t count, float height, float width = 0);

  // The visible rows are those from `first` up to, but not including, `last`.
  size_t first() const { return first_; }
  size_t last() const { return last_; }
  // As wide as the view, however far that has scrolled sideways.
  Rect box(size_t row) const;
  float scrolled_x() const { return scroll_.x; }

  std::optional<size_t> hovered() const { return hovered_; }
  // The row on which the left button went down in this frame.
  std::optional<size_t> clicked() const;
  // Scrolls, unless the row is in view, with that many below it.
  void reveal(size_t row, size_t rows_below = 0) const;
  // Scrolls by Page Up and Page Down.
  void turn_pages(const Context& ui) const;

 private:
  Pane pane_;
  Rect view_;
  ImVec2 scroll_;
  float height_;
  size_t first_ = 0;
  size_t last_ = 0;
  std::optional<size_t> hovered_;
};

void shade_row(const Context& ui, Rect box, bool selected, bool hovered);

}  // namespace shadestep::ui
