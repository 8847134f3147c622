// The discard lab: one shader's `discard` three ways, and the pixels where the way can matter.

#pragma once

#include <array>

#include "ui/model/window.h"
#include "ui/verify/lab_view.h"
#include "ui/widgets/picture_box.h"

namespace shadestep::ui {

class LabPanel {
 public:
  void draw(const Window& window, Rect area, Rect tools);

 private:
  void draw_picture(const Context& ui, Rect box, const LabView& lab, size_t which,
                    const std::shared_ptr<const Picture>& picture);
  void draw_way(const Context& ui, Rect column, float picture_height, const LabView& lab,
                size_t index);
  std::optional<uint32_t> draw_sites(const Window& window, Rect area, const LabView& lab);

  Watch<uint64_t> shader_;
  Zoom zoom_;
  std::array<PictureBox, 4> boxes_;  // The three ways, and the overlay.
  bool shows_differences_ = false;
  Watch<std::pair<std::shared_ptr<const Picture>, std::optional<uint32_t>>> site_;
  std::shared_ptr<const Picture> overlay_;
};

}  // namespace shadestep::ui
