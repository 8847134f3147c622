// One type under every set of rules, side by side.

#pragma once

#include <vector>

#include "ui/layout/lab.h"

namespace shadestep::ui::layouts {

class RulesPage {
 public:
  void draw(const LabFrame& lab, Rect area, Rect tools);

 private:
  void draw_verdicts(const Context& ui, Rect& area) const;
  void draw_offsets(const Context& ui, Rect area) const;
  void draw_maps(const LabFrame& lab, Rect area);
  void renew(const LabFrame& lab);

  RulesComparison comparison_;
  std::vector<Mapped> maps_;  // Indexed by LayoutRules.
  SharedScroll scroll_;
  float table_share_ = 0.55F;
};

}  // namespace shadestep::ui::layouts
