// A pasted C, C++ or Rust struct, lined up with the shader's.

#pragma once

#include <optional>

#include "compiler/host/match.h"
#include "ui/layout/layout_lab.h"
#include "ui/layout/paste_box.h"

namespace shadestep::ui::layouts {

class HostPage {
 public:
  void draw(const LabFrame& lab, Rect area, Rect tools);
  std::string text() const;

 private:
  void renew(const LabFrame& lab);
  void draw_pairing(const LabFrame& lab, Rect& tools) const;

  PasteBox box_{&LayoutChoices::host};
  LayoutLab::Read host_;
  std::optional<Outcome<HostMatch>> match_;  // None while nothing is pasted.
  std::vector<std::string> names_;           // Of the host's structs.
  float text_share_ = 0.44F;
};

}  // namespace shadestep::ui::layouts
