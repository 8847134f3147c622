#include "ui/model/frame.h"

#include "ui/widgets/controls.h"

namespace shadestep::ui {

std::string Frame::hint(std::string_view action) const {
  return std::string(action) + "  (" + chord_name(registry.action(action).chord) + ")";
}

void action_button(const Frame& frame, std::string_view name) {
  const bool roomy = ImGui::GetWindowWidth() > frame.ui.px(430);
  if (button(frame.ui, (roomy ? frame.hint(name) : std::string(name)).c_str())) {
    frame.act(name);
  }
}

void action_icon(const Frame& frame, Rect box, Icon icon, std::string_view name) {
  if (icon_button(frame.ui, box, icon, frame.hint(name))) {
    frame.act(name);
  }
}

}  // namespace shadestep::ui
