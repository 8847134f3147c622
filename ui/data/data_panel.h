// What is in each buffer and texture after the selected step has run, and what changed there.

#pragma once

#include <string>

#include "ui/data/buffer_views.h"
#include "ui/data/run_data.h"
#include "ui/widgets/picture_box.h"

namespace shadestep::ui {

class DataPanel {
 public:
  void draw(const Frame& frame, Rect area, Rect tools);

 private:
  // They start afresh with each buffer or texture.
  struct Choices {
    std::string column;
    BufferViews views;
    OutputView output_view;
    Zoom zoom;
    uint32_t level = 0;
  };
  struct Developed {
    Texture now;
    Texture then;
    PictureView view;
    std::shared_ptr<const Picture> picture;
    std::shared_ptr<const Picture> changes;
    uint64_t changed = 0;
  };

  void choose_column(const Context& ui, Rect box, const BufferTable& table);
  void draw_changes(const Context& ui, Rect line, const Rendered& rendered, const DataItem& item,
                    const std::string& amount, bool any);
  void draw_buffer(const Context& ui, Rect bar, Rect area, const Rendered& rendered,
                   const DataItem& item);
  void develop(const Rendered& rendered, const DataItem& item);
  void draw_texture(const Context& ui, Rect bar, Rect area, const Rendered& rendered,
                    const DataItem& item);

  Watch<std::pair<uint64_t, std::string>> item_;
  Choices chosen_;
  BufferView view_ = BufferView::table;
  bool shows_changes_ = false;
  Baseline baseline_ = Baseline::before_run;

  Watch<std::tuple<std::shared_ptr<const StepRun>, std::shared_ptr<const StepRun>, std::string,
                   Baseline, OutputView, uint32_t>>
      seen_;
  uint64_t changed_bytes_ = 0;
  Developed developed_;
  PictureBox box_;
};

}  // namespace shadestep::ui
