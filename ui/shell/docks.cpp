#include "ui/shell/docks.h"

#include "ui/files/files.h"
#include "ui/shell/appearance.h"
#include "ui/shell/features.h"
#include "ui/shell/top_bar.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/stops.h"
#include "ui/widgets/text.h"
#include "ui/widgets/transcript.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

constexpr Chord copy_key = ctrl('C');

// At full size there is no room to give up, so the pane explains itself at length.
std::string why_folded(const Model& model, PaneId pane) {
  const PaneKind& kind = kind_of(pane);
  return kind.why_empty != nullptr && !model.fills_window(pane) ? kind.why_empty(model) : "";
}

bool fits_beside_tabs(const Context& ui, std::string_view why, float width) {
  return text_width(ui.fonts.small, why) + ui.px(470) < width;
}

void draw_dock_buttons(const Window& window, Rect& bar) {
  const Context& ui = window.ui;
  const Dock dock = window.pane.dock;
  bar.cut_right(ui.px(4));
  if (window.model.shown(dock).size() > 1 && !window.model.filling) {
    if (icon_button(ui, bar.cut_right(ui.px(24)), Icon::cross, "Close this pane")) {
      window.send(close_pane(window.pane));
    }
  } else if (dock == Dock::code && !window.model.filling) {
    action_icon(window, bar.cut_right(ui.px(24)), Icon::columns, second_pane_action);
  }
  fill_window_button(window, bar);
}

// Takes the bar off the top of `area`, and returns the room that it leaves for tools.
Rect draw_tabs(const Window& window, Rect& area, float tools) {
  const PaneId shown = window.pane;
  std::vector<Tab> tabs;
  std::vector<PaneId> panes;
  size_t current = 0;
  for (const PaneKind& kind : window.registry.all<PaneKind>()) {
    if (kind.id.dock == shown.dock) {
      current = kind.id == shown ? tabs.size() : current;
      panes.push_back(kind.id);
      tabs.push_back({.name = kind.id.name,
                      .hint = window.hint(kind.id),
                      .is_passive = shown.dock == Dock::code && !window.model.is_current(shown)});
      if (kind.add_badge != nullptr) {
        kind.add_badge(window, tabs.back());
      }
    }
  }
  Rect strip = header_bar(window.ui, area);
  draw_dock_buttons(window, strip);
  const TabBar bar = tabs_in(window.ui, strip, tabs, current, tools);
  if (bar.clicked) {
    window.send(place_pane(panes[*bar.clicked], shown));
    window.act(panes[*bar.clicked]);
  }
  area.cut_top(window.ui.px(shown.dock == Dock::list ? 3 : 0));
  return bar.spare;
}

bool pane_is_pointed_at() {
  return ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows) &&
         !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

float usual_tools(Dock dock) {
  return dock == Dock::code ? 170.0F : dock == Dock::side ? 28.0F : 0.0F;
}

}  // namespace

const PaneKind& kind_of(PaneId pane) {
  return *std::ranges::find(registry().all<PaneKind>(), pane, &PaneKind::id);
}

std::optional<float> folded_height(const Window& window, PaneId pane, float width) {
  const Context& ui = window.ui;
  const std::string why = why_folded(window.model, pane);
  if (why.empty()) {
    return std::nullopt;
  }
  return ui.px(33) + (fits_beside_tabs(ui, why, width)
                          ? 0
                          : draw_prose(ui, {}, width - ui.px(24), 0, why) + ui.px(12));
}

PaneId Docks::pointed(const Model& model) const {
  return model.filling           ? model.current(*model.filling)
         : model.shows(pointed_) ? pointed_
                                 : model.current(pointed_.dock);
}

// A code pane takes the keys on a click. Any other is current once it is pointed at.
void Docks::follow_pointer(const Window& window) {
  const PaneId pane = window.pane;
  const ImVec2 moved = ImGui::GetIO().MouseDelta;
  const bool clicked = ImGui::IsMouseClicked(ImGuiMouseButton_Left);
  pointed_ = pane;
  if (!clicked && moved.x == 0 && moved.y == 0) {
    return;
  }
  if (!window.model.is_current(pane) && (clicked || pane.dock != Dock::code)) {
    window.send(ShowPane{pane});
  }
  if (window.get<Appearance>().in_use != pane.dock) {
    window.send(assign(&Appearance::in_use, pane.dock));
  }
  if (clicked && window.model.typing && pane.dock != Dock::code) {
    window.send(assign(&Model::typing, false));
  }
}

// A drag is no click, and a pane's own menu comes first.
void Docks::offer_menu(const Window& window) {
  const float reach = window.ui.px(3);
  if (pane_is_pointed_at() && ImGui::IsMouseReleased(ImGuiMouseButton_Right) &&
      ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Right] < reach * reach) {
    ImGui::OpenPopup("copy");
  }
  if (!ImGui::BeginPopup("copy")) {
    return;
  }
  if (window.pane == source_pane) {
    menu_items(window, Menu::edit);
  } else if (menu_item("Copy as text", copy_key)) {
    wanted_ = window.pane;
  }
  ImGui::Separator();
  const Action& fill = window.registry.action(fill_window_action);
  if (menu_item(fill.name, fill.chord, window.model.fills_window(window.pane))) {
    window.send(FillWindow{window.pane});
  }
  ImGui::EndPopup();
}

void Docks::draw_pane(const Window& window, Rect area) {
  const Context& ui = window.ui;
  const PaneKind& kind = kind_of(window.pane);
  const std::string why = why_folded(window.model, kind.id);
  const float wanted = why.empty() ? kind.tools.value_or(usual_tools(kind.id.dock)) : 0;
  const Rect tools = has_tabs(kind.id.dock) ? draw_tabs(window, area, wanted) : Rect{};
  if (!why.empty() && fits_beside_tabs(ui, why, area.width()) && area.height() < ui.px(24)) {
    draw_text(ui.fonts.small, tools.inset(ui.px(6), 0), ui.colours.muted, why, Align::right);
    return;
  }
  if (!why.empty()) {
    return draw_prose_in(ui, area.inset(ui.px(12), 0), ui.colours.muted, why);
  }
  DrawPane& pane = panes_[&kind];
  if (!pane) {
    pane = kind.make();
  }
  if (kind.explain_absence == nullptr || !kind.explain_absence(window, area)) {
    pane(window, area, tools);
  }
}

void Docks::draw_and_copy(const Window& window, Rect area) {
  const PaneKind& kind = kind_of(window.pane);
  std::string copied = kind.text != nullptr ? kind.text(window.model) : "";
  if (copied.empty()) {
    begin_transcript();
  }
  draw_pane(window, area);
  copied = copied.empty() ? end_transcript() : copied;
  if (!copied.empty()) {
    ImGui::SetClipboardText(copied.c_str());
  }
  const auto lines = static_cast<uint64_t>(std::ranges::count(copied, '\n'));
  window.send(Announce{copied.empty() ? "There is no text here to copy"
                                      : "Copied " + counted(std::max<uint64_t>(lines, 1), "line")});
}

void Docks::draw(const Window& window, PaneId pane, Rect area) {
  Context ui = window.ui;
  if (pane.dock == Dock::code && !window.model.is_current(pane)) {
    ui.keys = {};
  }
  const Window own{
      ui,  window.model, window.registry, window.commands, window.dropped_files, window.readout,
      pane};
  begin_stop_group();
  const Pane child(std::string(pane.name).c_str(), area, false,
                   ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  if (pane_is_pointed_at()) {
    follow_pointer(own);
  }
  const bool keyed = pointed(window.model) == pane && !window.model.typing &&
                     !ImGui::GetIO().WantTextInput &&
                     std::ranges::count(window.ui.keys, copy_key, &Keystroke::chord) > 0;
  if (keyed || wanted_ == pane) {
    wanted_.reset();
    draw_and_copy(own, area);
  } else {
    draw_pane(own, area);
  }
  offer_menu(own);
}

}  // namespace shadestep::ui
