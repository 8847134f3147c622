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
  void draw_change(const Frame& frame, Rect box, const NotableStep& change,
                   const Difference* output);

  Watch<std::shared_ptr<const Verification>> verification_;
  Watch<size_t> stop_;
  std::map<const Difference*, std::shared_ptr<const Picture>> thumbnails_;
};

}  // namespace shadestep::ui
