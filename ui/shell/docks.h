// Draws a pane with its tabs, and the buttons that enlarge, divide or close it. Any pane can be
// copied from: by Ctrl+C with the pointer on it, or by a click of the right button.

#pragma once

#include "ui/model/window.h"

namespace shadestep::ui {

constexpr bool has_tabs(Dock dock) {
  return dock == Dock::code || dock == Dock::side || dock == Dock::list;
}

// On show at once.
constexpr size_t most_panes(Dock dock) {
  return dock == Dock::code ? 2 : dock == Dock::side ? 3 : 1;
}

const PaneKind& kind_of(PaneId pane);
// The height of a pane that has nothing to say: its tabs, and a few words on why. None if it has.
std::optional<float> folded_height(const Window& window, PaneId pane, float width);

class Docks {
 public:
  void draw(const Window& window, PaneId pane, Rect area);
  // The pane that the pointer was last on, or the one that has taken its place.
  PaneId pointed(const Model& model) const;

 private:
  void draw_pane(const Window& window, Rect area);
  void draw_and_copy(const Window& window, Rect area);
  void follow_pointer(const Window& window);
  void offer_menu(const Window& window);

  std::map<const PaneKind*, DrawPane> panes_;
  PaneId pointed_;
  std::optional<PaneId> wanted_;  // The one to copy when it is next drawn.
};

}  // namespace shadestep::ui
