// Four ways to look at a buffer: a typed table, its bytes, a plot and a picture.

#pragma once

#include <optional>

#include "ui/data/buffer_picture.h"
#include "ui/data/buffer_plot.h"
#include "ui/model/window.h"
#include "ui/widgets/picture_box.h"

namespace shadestep::ui {

enum class BufferView : uint8_t { table, hex, plot, picture };

class BufferViews {
 public:
  // Returns the view that a click asks for, which may be this one.
  BufferView draw(const Context& ui, Rect area, const BufferTable& table, const Inputs& inputs,
                  BufferView view);
  // Marks the next change after the marked byte, and scrolls to it.
  void find_next_change(const BufferTable& table);
  void mark(uint64_t byte) {
    marked_ = byte;
    reveal_ = true;
  }
  // The row that was clicked in the last `draw`, if one was.
  const std::optional<BufferRow>& clicked() const { return clicked_; }

 private:
  uint64_t page_start(const Context& ui, Rect& area, uint64_t rows, std::optional<uint64_t> wanted);
  void draw_table(const Context& ui, Rect area, const BufferTable& table);
  void draw_hex(const Context& ui, Rect area, const BufferTable& table);
  bool draw_plot(const Context& ui, Rect area, const BufferTable& table);
  void draw_picture(const Context& ui, Rect area, const BufferTable& table, const Inputs& inputs);

  std::optional<uint64_t> marked_;  // A byte.
  std::optional<BufferRow> clicked_;
  bool reveal_ = false;
  Watch<BufferView> view_;
  uint64_t page_ = 0;
  Watch<std::tuple<const void*, const void*, std::string, size_t>> plotted_;
  BufferStates plotted_states_;  // Keeps the addresses above from being used again.
  BufferPlot plot_;
  Watch<std::tuple<const void*, const void*, std::string, PictureForm>> pictured_;
  BufferStates pictured_states_;
  std::shared_ptr<const BufferPicture> picture_;
  PictureBox box_;
  Zoom zoom_;
};

}  // namespace shadestep::ui
