// Below the preview: the tabs about the shader's data.

#pragma once

#include "ui/data/data_panel.h"
#include "ui/inputs/inputs_panel.h"
#include "ui/layout/layout_pane.h"

namespace shadestep::ui {

class SidePanel {
 public:
  void draw(const Frame& frame, Rect area);
  const InputsPanel& inputs() const { return inputs_; }

 private:
  InputsPanel inputs_;
  DataPanel data_;
  LayoutPane layout_;
};

}  // namespace shadestep::ui
