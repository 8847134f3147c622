// The list of a frame's calls, each with a thumbnail.

#pragma once

#include <map>

#include "ui/frame/calls.h"
#include "ui/model/window.h"
#include "ui/widgets/rows.h"

namespace shadestep::ui {

class FramePane {
 public:
  void draw(const Window& window, Rect area, Rect tools);

 private:
  using Shrunk = std::map<std::shared_ptr<const Picture>, std::shared_ptr<const Picture>>;

  void draw_row(const Window& window, const Rows& rows, size_t index);
  bool draw_thumbnail(const Window& window, Rect box, const CallRow& row);
  void follow_drag(const Window& window, const Rows& rows);

  Watch<std::pair<size_t, float>> selected_;
  std::optional<uint32_t> dragged_;
  // Thumbnails at their size on the screen: those drawn last time, and those drawn so far.
  Shrunk shrunk_before_;
  Shrunk shrunk_;
};

// What it would take to show every call. 0 where there is only one.
float frame_pane_height(const Window& window, float width);

}  // namespace shadestep::ui
