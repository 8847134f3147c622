#include "ui/model/frame.h"

#include "ui/widgets/controls.h"

namespace shadestep::ui {
namespace {

std::string with_key(const Action& action) {
  return action.name + "  (" + chord_name(action.chord) + ")";
}

}  // namespace

std::string Frame::hint(ActionId id) const { return with_key(registry.action(id)); }

std::string Frame::hint(PaneId pane) const { return with_key(registry.action(pane)); }

void action_button(const Frame& frame, ActionId id) {
  const bool roomy = ImGui::GetWindowWidth() > frame.ui.px(430);
  if (button(frame.ui, (roomy ? frame.hint(id) : std::string(id.name)).c_str())) {
    frame.act(id);
  }
}

void action_icon(const Frame& frame, Rect box, Icon icon, ActionId id) {
  if (icon_button(frame.ui, box, icon, frame.hint(id))) {
    frame.act(id);
  }
}

}  // namespace shadestep::ui
