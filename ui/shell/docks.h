// Draws each dock's tabs and the pane on show. Any pane can be copied from: by Ctrl+C with the
// pointer on it, or by a click of the right button.

#pragma once

#include "ui/model/frame.h"

namespace shadestep::ui {

constexpr bool has_tabs(Dock dock) {
  return dock == Dock::code || dock == Dock::side || dock == Dock::list;
}

class Docks {
 public:
  void draw(const Frame& frame, Dock dock, Rect area);

 private:
  void draw_pane(const Frame& frame, const PaneKind& kind, Rect area);
  void offer_menu(const Frame& frame, PaneId pane);

  std::map<const PaneKind*, DrawPane> panes_;
  Dock pointed_ = Dock::code;   // Where the pointer was last.
  std::optional<Dock> wanted_;  // The one to copy when it is next drawn.
};

}  // namespace shadestep::ui
