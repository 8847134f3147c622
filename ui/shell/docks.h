// Draws each dock's tabs and the pane on show. Any pane can be copied from: by Ctrl+C with the
// pointer on it, or by a click of the right button.

#pragma once

#include "ui/model/window.h"

namespace shadestep::ui {

constexpr bool has_tabs(Dock dock) {
  return dock == Dock::code || dock == Dock::side || dock == Dock::list;
}

class Docks {
 public:
  void draw(const Window& window, Dock dock, Rect area);
  Dock pointed() const { return pointed_; }

 private:
  void draw_pane(const Window& window, const PaneKind& kind, Rect area);
  void offer_menu(const Window& window, PaneId pane);

  std::map<const PaneKind*, DrawPane> panes_;
  Dock pointed_ = Dock::code;   // Where the pointer was last.
  std::optional<Dock> wanted_;  // The one to copy when it is next drawn.
};

}  // namespace shadestep::ui
