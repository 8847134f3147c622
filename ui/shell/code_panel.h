// The middle of the window: the tabs that show code.

#pragma once

#include "ui/debugger/debug_panes.h"
#include "ui/editor/source_panel.h"
#include "ui/layout/layout_pane.h"
#include "ui/steps/diff_panel.h"
#include "ui/steps/output_panel.h"
#include "ui/steps/tree_panel.h"
#include "ui/verify/lab_panel.h"

namespace shadestep::ui {

class CodePanel {
 public:
  // `wgsl_share` is where the splitter between a step and its output stands.
  explicit CodePanel(float& wgsl_share) : wgsl_share_(wgsl_share) {}

  void draw(const Frame& frame, Rect area);

 private:
  void draw_step(const Frame& frame, Rect area, Rect tools);

  DiffPanel diff_;
  SourcePanel source_;
  TreePanel tree_;
  OutputPanel output_;
  DebugCodePane debug_;
  LabPanel lab_;
  LayoutPane layout_;
  float& wgsl_share_;
};

}  // namespace shadestep::ui
