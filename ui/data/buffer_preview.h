// Where a run has no picture, the preview shows a buffer.

#pragma once

#include "ui/data/buffer_views.h"
#include "ui/data/run_data.h"
#include "ui/model/window.h"

namespace shadestep::ui {

class BufferPreview {
 public:
  bool operator()(const Window& window, Rect area);

 private:
  Watch<std::shared_ptr<const StepRun>> run_;
  std::optional<DataItem> buffer_;
  BufferViews buffer_views_;
};

}  // namespace shadestep::ui
