// What the selected step draws, beside the step before and their difference.

#pragma once

#include <array>

#include "ui/model/window.h"
#include "ui/preview/preview.h"
#include "ui/widgets/picture_box.h"

namespace shadestep::ui {

// What a later feature draws on a picture, and does with the pointer there.
struct PictureOverlay {
  void (*draw)(const Window& window, Rect box, const PictureTouch& touched);
};

// What a later feature shows of a run that has no picture. It returns whether it had anything.
struct PictureStandIn {
  std::function<bool(const Window& window, Rect area)> draw;
};

// What a later feature puts below the picture. It takes its room off the bottom of the area.
struct PreviewStrip {
  void (*draw)(const Window& window, Rect& area);
};

class PreviewPanel {
 public:
  void draw(const Window& window, Rect area, Rect tools);

 private:
  void draw_all(const Window& window, Rect area, const Rendered& rendered);
  void draw_one(const Window& window, Rect box, const Rendered& rendered, PreviewTab which);

  Watch<uint64_t> shown_;  // See Preview::openings.
  Zoom zoom_;
  std::array<PictureBox, 4> boxes_;        // By PreviewTab.
  std::vector<PictureStandIn> stand_ins_;  // Copies, since they keep what they compute.
};

// These say why there is no run, if that is so, and return whether they had to. The first is for a
// shader that waits to be asked, and the second also for one with no steps, or whose call does not
// run.
bool explain_held_run(const Window& window, Rect area);
bool explain_missing_run(const Window& window, Rect area);

}  // namespace shadestep::ui
