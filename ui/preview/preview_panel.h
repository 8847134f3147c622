// What the selected step draws, beside the step before and their difference.

#pragma once

#include <array>
#include <string>

#include "ui/data/buffer_views.h"
#include "ui/data/run_data.h"
#include "ui/model/frame.h"
#include "ui/widgets/picture_box.h"

namespace shadestep::ui {

class PreviewPanel {
 public:
  void draw(const Frame& frame, Rect area);
  // The exact values of the pixel under the pointer in this frame, or nothing.
  const std::string& readout() const { return readout_; }

 private:
  void draw_all(const Frame& frame, Rect area, const Rendered& rendered);
  void draw_one(const Frame& frame, Rect box, const Rendered& rendered, PreviewTab which);
  void draw_buffer(const Frame& frame, Rect area, const Rendered& rendered);

  Watch<std::pair<uint64_t, uint64_t>> shown_;  // The shader, and the lesson's page.
  Zoom zoom_;
  std::array<PictureBox, 4> boxes_;  // By PreviewTab.
  Watch<std::shared_ptr<const StepRun>> run_;
  std::optional<DataItem> buffer_;  // Shown where the run has no picture.
  BufferViews buffer_views_;
  std::string readout_;
};

}  // namespace shadestep::ui
