// Host code for the chosen struct, or for all of them, to copy.

#pragma once

#include <optional>

#include "ui/layout/lab.h"

namespace shadestep::ui::layouts {

class GeneratePage {
 public:
  void draw(const LabFrame& lab, Rect area, Rect tools);
  std::string text() const { return code_.text(); }

 private:
  void renew(const LabFrame& lab);

  CodeText code_;
  std::optional<Failure> failure_;
  bool copied_ = false;
};

}  // namespace shadestep::ui::layouts
