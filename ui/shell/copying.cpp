#include "ui/shell/copying.h"

#include "ui/preview/readouts.h"
#include "ui/shell/menus.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/transcript.h"

namespace shadestep::ui {
namespace {

constexpr Chord copy_key{.key = letter('C'), .ctrl = true};

}  // namespace

// A drag is no click, and a pane's own menu comes first.
void Copying::offer_menu(const Frame& frame, const std::string& name) {
  const float reach = frame.ui.px(3);
  if (ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows) &&
      !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
    pointed_ = name;
    if (ImGui::IsMouseReleased(ImGuiMouseButton_Right) &&
        ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Right] < reach * reach) {
      ImGui::OpenPopup("copy");
    }
  }
  if (ImGui::BeginPopup("copy")) {
    if (name == "code" && frame.view().code == CodeTab::source) {
      menu_items(frame, "Edit");
    } else if (ImGui::MenuItem("Copy as text", chord_name(copy_key).c_str())) {
      wanted_ = name;
    }
    ImGui::EndPopup();
  }
}

void Copying::draw_pane(const Frame& frame, const std::string& name, Rect area, Text text,
                        const std::function<void()>& draw) {
  const Pane pane(name.c_str(), area, false,
                  ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  const bool keyed = pointed_ == name && !frame.view().typing && !ImGui::GetIO().WantTextInput &&
                     std::ranges::count(frame.ui.keys, copy_key, &Keystroke::chord) > 0;
  if (keyed || wanted_ == name) {
    wanted_.clear();
    std::string copied = text != nullptr ? text(frame.model) : "";
    if (copied.empty()) {
      begin_transcript();
    }
    draw();
    copied = copied.empty() ? end_transcript() : copied;
    if (!copied.empty()) {
      ImGui::SetClipboardText(copied.c_str());
    }
    const auto lines = static_cast<uint64_t>(std::ranges::count(copied, '\n'));
    frame.send(Announce{copied.empty()
                            ? "There is no text here to copy"
                            : "Copied " + counted(std::max<uint64_t>(lines, 1), "line")});
  } else {
    draw();
  }
  offer_menu(frame, name);
}

}  // namespace shadestep::ui
