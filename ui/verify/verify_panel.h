// The steps at which the output changed: by how much, where first, and whether that was meant.

#pragma once

#include <map>

#include "ui/model/frame.h"
#include "ui/verify/verdicts.h"
#include "ui/widgets/panes.h"

namespace shadestep::ui {

class VerifyPanel {
 public:
  void draw(const Frame& frame, Rect area, Rect tools);

 private:
  void draw_change(const Frame& frame, Rect box, const StopVerdict& change,
                   const Difference* output);

  Watch<std::shared_ptr<const Verification>> verification_;
  Watch<size_t> stop_;
  std::map<const Difference*, std::shared_ptr<const Picture>> thumbnails_;
};

// With the number of steps that changed the output.
Tab verify_tab(const Frame& frame);
// The step list's mark for a stop, off the right of its row, and the line for its tooltip.
void draw_verdict_mark(const Frame& frame, Rect& row, const Step& stop);
std::string verdict_hint(const Frame& frame, const Step& stop);

}  // namespace shadestep::ui
