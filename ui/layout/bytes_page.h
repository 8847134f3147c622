// The byte map, with its table where there is room, and before and after at a step that changes it.

#pragma once

#include "ui/layout/lab.h"
#include "ui/widgets/panes.h"

namespace shadestep::ui::layouts {

class BytesPage {
 public:
  void draw(const LabFrame& lab, Rect area, Rect tools);
  // For the side tab.
  void draw_compact(const LabFrame& lab, Rect area);

 private:
  Halves divide(const LabFrame& lab, Rect area);
  void draw_maps(const LabFrame& lab, Rect area);
  MapDrawing drawing(const LabFrame& lab, const Mapped& mapped) const;
  void point(const LabFrame& lab, const Mapped& mapped, std::optional<PointedField> pointed);

  Watch<uint64_t> selection_;
  SharedScroll scroll_;
  bool reveals_ = false;
  float map_share_ = 0.44F;
  float maps_height_share_ = 0.5F;
};

}  // namespace shadestep::ui::layouts
