// The numbers or bytes that a host uploads, and which member reads each.

#pragma once

#include <optional>

#include "compiler/host/upload.h"
#include "ui/layout/paste_box.h"

namespace shadestep::ui::layouts {

class UploadPage {
 public:
  void draw(const LabFrame& lab, Rect area, Rect tools);
  std::string text() const;

 private:
  void renew(const LabFrame& lab);

  PasteBox box_{&LayoutChoices::upload};
  std::optional<Outcome<Upload>> upload_;  // None while nothing is pasted.
  Mapped mapped_;
  float text_share_ = 0.42F;
  float map_share_ = 0.4F;
};

}  // namespace shadestep::ui::layouts
