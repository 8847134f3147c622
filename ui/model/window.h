// The window, as a pane has it while it is drawn. A pane reads the features that it includes, and
// sends commands, which are applied afterwards. It keeps only scrolling, focus and what it can
// compute again.

#pragma once

#include "ui/model/registry.h"
#include "ui/model/watch.h"
#include "ui/widgets/icons.h"

namespace shadestep::ui {

struct Window {
  const Context& ui;
  const Model& model;
  const Registry& registry;
  std::vector<Command>& commands;
  std::vector<std::string>& dropped_files;  // A pane takes those that fall on it.
  std::string& readout;                     // For the status bar: what is under the pointer.
  PaneId pane;                              // The one that is being drawn.

  // Whether this pane has the keyboard for text.
  bool typing() const { return model.typing && model.is_current(pane); }
  template <typename F>
  const F& get() const {
    return model.get<F>();
  }
  void send(Command command) const { commands.push_back(std::move(command)); }
  void act(ActionId id) const { send(registry.action(id).command(model)); }
  void act(PaneId pane) const { send(registry.action(pane).command(model)); }
  // "Play (Space)", for the tooltip of a control that does the same.
  std::string hint(ActionId id) const;
  std::string hint(PaneId pane) const;
};

// For PaneKind::make, from a class with `draw(window, area, tools)`.
template <typename P>
DrawPane make_pane() {
  return std::bind_front(&P::draw, std::make_shared<P>());
}

// Buttons that do what the action does, and show its key. The first is at the cursor.
void action_button(const Window& window, ActionId id);
void action_icon(const Window& window, Rect box, Icon icon, ActionId id);

constexpr ActionId fill_window_action{"This pane fills the window"};
// For a pane that draws its own heading. It takes its room off the right of the bar.
void fill_window_button(const Window& window, Rect& bar);

}  // namespace shadestep::ui
