#include "ui/model/window.h"

#include "ui/widgets/controls.h"

namespace shadestep::ui {
namespace {

std::string with_key(const Action& action) {
  return action.name + "  (" + chord_name(action.chord) + ")";
}

}  // namespace

std::string Window::hint(ActionId id) const { return with_key(registry.action(id)); }

std::string Window::hint(PaneId pane) const { return with_key(registry.action(pane)); }

void action_button(const Window& window, ActionId id) {
  const bool roomy = ImGui::GetWindowWidth() > window.ui.px(430);
  if (button(window.ui, (roomy ? window.hint(id) : std::string(id.name)).c_str())) {
    window.act(id);
  }
}

void action_icon(const Window& window, Rect box, Icon icon, ActionId id) {
  if (icon_button(window.ui, box, icon, window.hint(id))) {
    window.act(id);
  }
}

void fill_window_button(const Window& window, Rect& bar) {
  const bool fills = window.model.fills_window(window.pane);
  if (icon_button(window.ui, bar.cut_right(window.ui.px(24)), fills ? Icon::shrink : Icon::expand,
                  window.hint(fill_window_action), fills)) {
    window.send(FillWindow{window.pane});
  }
}

}  // namespace shadestep::ui
