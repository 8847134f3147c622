// The layout lab. The side tab shows its byte map; the tab in the middle has room for all its
// pages.

#pragma once

#include <memory>

#include "ui/model/frame.h"

namespace shadestep::ui {

class LayoutPane {
 public:
  LayoutPane();
  LayoutPane(const LayoutPane&) = delete;
  LayoutPane& operator=(const LayoutPane&) = delete;
  ~LayoutPane();

  void draw(const Frame& frame, Rect area, Rect tools);
  void draw_compact(const Frame& frame, Rect area, Rect tools);

 private:
  struct Parts;  // Hidden, so that the panels that hold this one do not include every page.
  std::unique_ptr<Parts> parts_;
};

}  // namespace shadestep::ui
