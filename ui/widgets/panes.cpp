#include "ui/widgets/panes.h"

#include "ui/platform/imgui_version.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/stops.h"
#include "ui/widgets/text.h"
#include "ui/widgets/transcript.h"

namespace shadestep::ui {

namespace {

float badge_room(const Context& ui, const Tab& tab) {
  return tab.badge.empty() ? 0 : badge_width(ui, tab.badge) + ui.px(6);
}

std::optional<size_t> choose_tab(const Context& ui, Rect& bar, std::span<const Tab> tabs,
                                 size_t current) {
  const std::string_view shown = current < tabs.size() ? tabs[current].name : "";
  const Rect box = bar.cut_left(text_width(ui.fonts.text, shown) + ui.px(38)).inset(ui.px(3), 0);
  place_control(box);
  std::optional<size_t> clicked;
  if (begin_dropdown(ui, "tabs", shown, box.width())) {
    for (size_t i = 0; i < tabs.size(); ++i) {
      clicked = choice(ui, tabs[i].name, i == current, tabs[i].badge) ? i : clicked;
    }
    ImGui::EndPopup();
  }
  if (current < tabs.size() && !tabs[current].is_passive) {
    fill(Rect(box).inset(ui.px(3), 0).cut_bottom(ui.px(2)), ui.colours.accent);
  }
  return clicked;
}

}  // namespace

Pane::Pane(const char* id, Rect area, bool padded, ImGuiWindowFlags flags) {
  ImGui::SetCursorScreenPos(area.min);
  begin_child(id, {std::max(area.width(), 1.0F), std::max(area.height(), 1.0F)}, padded, flags);
}

Pane::~Pane() {
  note_scrolling();
  ImGui::EndChild();
}

void fill(Rect box, ImU32 colour, float rounding) {
  ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, colour, rounding);
}

void outline(Rect box, ImU32 colour, float rounding) {
  ImGui::GetWindowDrawList()->AddRect(box.min, box.max, colour, rounding);
}

Halves split(const Context& ui, const char* id, Rect area, Axis axis, float& fraction) {
  const bool across = axis == Axis::across;
  const float length = std::max(across ? area.width() : area.height(), 1.0F);
  const float least = std::min(ui.px(across ? 120 : 36) / length, 0.5F);
  const float reach = std::round(length * std::clamp(fraction, least, 1 - least));
  const Rect first = across ? area.cut_left(reach) : area.cut_top(reach);
  const Rect line = across ? area.cut_left(ui.px(1)) : area.cut_top(ui.px(1));
  fill(line, ui.colours.border);

  // The grip lies over the panes beside it, so it is a window of its own.
  const Rect grip = across ? line.inset(-ui.px(3), 0) : line.inset(0, -ui.px(3));
  ImGui::SetNextWindowPos(grip.min);
  ImGui::SetNextWindowSize(grip.size());
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::Begin(id, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
  const Touch touched = touch_handle("grip", grip, line.centre(),
                                     across ? ImVec2(ui.px(16), 0) : ImVec2(0, ui.px(16)));
  if (touched.hovered || touched.held) {
    ImGui::SetMouseCursor(across ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    fill(across ? line.inset(-1, 0) : line.inset(0, -1), ui.colours.accent);
  }
  if (touched.held) {
    const ImVec2 pointer = ImGui::GetMousePos();
    const float wanted = across ? pointer.x - first.min.x : pointer.y - first.min.y;
    fraction = std::clamp(wanted / length, least, 1 - least);
  }
  ImGui::End();
  ImGui::PopStyleVar(3);
  return {first, area};
}

Rect header_bar(const Context& ui, Rect& area) {
  const Rect bar = area.cut_top(ui.px(33));
  fill(bar, ui.colours.bar);
  fill(area.cut_top(ui.px(1)), ui.colours.border);
  return bar;
}

void draw_banner(const Context& ui, Rect& area, ImU32 colour, std::string_view text) {
  const float height = draw_prose(ui, {}, area.width() - ui.px(24), 0, text) + ui.px(14);
  const Rect box = area.cut_bottom(height);
  fill(box, tint(colour, 0.12F));
  draw_prose(ui, {box.min.x + ui.px(12), box.min.y + ui.px(7)}, box.width() - ui.px(24), colour,
             text);
}

TabBar tab_bar(const Context& ui, Rect& area, std::span<const Tab> tabs, size_t current,
               float tools) {
  return tabs_in(ui, header_bar(ui, area), tabs, current, tools);
}

TabBar tabs_in(const Context& ui, Rect bar, std::span<const Tab> tabs, size_t current,
               float tools) {
  const Untranscribed control;
  TabBar result{.spare = bar};
  result.spare.cut_left(ui.px(3));
  const auto margin_with = [&](const Font& font) {
    float room = result.spare.width() - ui.px(2 + tools);
    for (const Tab& tab : tabs) {
      room -= text_width(font, tab.name) + badge_room(ui, tab);
    }
    return std::min(std::floor(room / 2 / static_cast<float>(tabs.size())), ui.px(10));
  };
  // Where they are short of room the tabs close up, then take a smaller face, and then become a
  // list.
  const bool is_tight = margin_with(ui.fonts.strong) < ui.px(6);
  const Font& lit = is_tight ? ui.fonts.small : ui.fonts.strong;
  const Font& unlit = is_tight ? ui.fonts.small : ui.fonts.text;
  const float margin = margin_with(lit);
  if (margin < ui.px(5)) {
    result.clicked = choose_tab(ui, result.spare, tabs, current);
    tabs = {};
  }
  for (size_t i = 0; i < tabs.size(); ++i) {
    const Tab& tab = tabs[i];
    const float name = text_width(lit, tab.name);
    const float badge = badge_room(ui, tab);
    const Rect box = result.spare.cut_left(name + badge + 2 * margin);
    const Touch touched = touch(std::string(tab.name).c_str(), box);
    if (touched.clicked) {
      result.clicked = i;
    }
    if (!tab.hint.empty()) {
      item_tooltip(ui, tab.hint);
    }
    Rect inside = box.inset(margin, 0);
    if (i == current) {
      fill(Rect(inside).cut_bottom(ui.px(tab.is_passive ? 1 : 2)),
           tab.is_passive ? ui.colours.faint : ui.colours.accent);
    }
    draw_text(i == current && !tab.is_passive ? lit : unlit, inside.cut_left(name),
              i == current || touched.hovered ? ui.colours.text : ui.colours.muted, tab.name,
              Align::centre);
    if (!tab.badge.empty()) {
      draw_badge(ui, inside.cut_right(badge - ui.px(6)), tab.badge_colour, tab.badge);
    }
  }
  result.spare.cut_right(ui.px(2));
  return result;
}

}  // namespace shadestep::ui
