#include "ui/shell/docks.h"

#include "ui/debugger/debugger.h"
#include "ui/files/files.h"
#include "ui/shell/top_bar.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/transcript.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

constexpr Chord copy_key = ctrl('C');

// Takes the bar off the top of `area`, and returns the room that it leaves for tools.
Rect draw_tabs(const Window& window, PaneId shown, Rect& area) {
  std::vector<Tab> tabs;
  std::vector<PaneId> panes;
  size_t current = 0;
  for (const PaneKind& kind : window.registry.all<PaneKind>()) {
    if (kind.id.dock == shown.dock) {
      current = kind.id == shown ? tabs.size() : current;
      panes.push_back(kind.id);
      tabs.push_back({kind.id.name, window.hint(kind.id)});
      if (kind.add_badge != nullptr) {
        kind.add_badge(window, tabs.back());
      }
    }
  }
  const bool has_tools = shown.dock == Dock::code && shown != debug_pane;
  const float tools = has_tools ? 170.0F : shown.dock == Dock::side ? 30.0F : 0.0F;
  const TabBar bar = tab_bar(window.ui, area, tabs, current, tools);
  if (bar.clicked) {
    window.act(panes[*bar.clicked]);
  }
  area.cut_top(window.ui.px(shown.dock == Dock::list ? 3 : 0));
  return bar.spare;
}

}  // namespace

// A drag is no click, and a pane's own menu comes first.
void Docks::offer_menu(const Window& window, PaneId pane) {
  const float reach = window.ui.px(3);
  if (ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows) &&
      !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
    pointed_ = pane.dock;
    if (ImGui::IsMouseReleased(ImGuiMouseButton_Right) &&
        ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Right] < reach * reach) {
      ImGui::OpenPopup("copy");
    }
  }
  if (ImGui::BeginPopup("copy")) {
    if (pane == source_pane) {
      menu_items(window, Menu::edit);
    } else if (ImGui::MenuItem("Copy as text", chord_name(copy_key).c_str())) {
      wanted_ = pane.dock;
    }
    ImGui::EndPopup();
  }
}

void Docks::draw_pane(const Window& window, const PaneKind& kind, Rect area) {
  const Rect tools = has_tabs(kind.id.dock) ? draw_tabs(window, kind.id, area) : Rect{};
  DrawPane& pane = panes_[&kind];
  if (!pane) {
    pane = kind.make();
  }
  if (kind.explain_absence == nullptr || !kind.explain_absence(window, area)) {
    Window own = window;
    own.pane = kind.id;
    pane(own, area, tools);
  }
}

void Docks::draw(const Window& window, Dock dock, Rect area) {
  const PaneKind& kind = *std::ranges::find_if(
      window.registry.all<PaneKind>(),
      [&](const PaneKind& each) { return each.id.dock == dock && window.model.shows(each.id); });
  const Pane pane(("dock " + std::to_string(static_cast<int>(dock))).c_str(), area, false,
                  ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  const bool keyed = pointed_ == dock && !window.model.typing && !ImGui::GetIO().WantTextInput &&
                     std::ranges::count(window.ui.keys, copy_key, &Keystroke::chord) > 0;
  if (keyed || wanted_ == dock) {
    wanted_.reset();
    std::string copied = kind.text != nullptr ? kind.text(window.model) : "";
    if (copied.empty()) {
      begin_transcript();
    }
    draw_pane(window, kind, area);
    copied = copied.empty() ? end_transcript() : copied;
    if (!copied.empty()) {
      ImGui::SetClipboardText(copied.c_str());
    }
    const auto lines = static_cast<uint64_t>(std::ranges::count(copied, '\n'));
    window.send(Announce{copied.empty()
                             ? "There is no text here to copy"
                             : "Copied " + counted(std::max<uint64_t>(lines, 1), "line")});
  } else {
    draw_pane(window, kind, area);
  }
  offer_menu(window, kind.id);
}

}  // namespace shadestep::ui
