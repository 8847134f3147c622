#include "ui/widgets/controls.h"

#include <imgui_internal.h>

#include "ui/widgets/panes.h"
#include "ui/widgets/stops.h"
#include "ui/widgets/text.h"
#include "ui/widgets/transcript.h"

namespace shadestep::ui {
namespace {

Rect with_height(Rect box, float height) {
  return box.inset(0, std::max(std::floor((box.height() - height) / 2), 0.0F));
}

float segment_width(const Context& ui, std::string_view name) {
  return text_width(ui.fonts.small, name) + ui.px(name.size() == 1 ? 14 : 18);
}

Touch touch_as(const char* id, Stop stop) {
  ImGui::SetCursorScreenPos(stop.box.min);
  const bool clicked = ImGui::InvisibleButton(id, ImMax(stop.box.size(), {1, 1}));
  stop.id = ImGui::GetItemID();
  note_stop(stop);
  return {ImGui::IsItemHovered(), ImGui::IsItemActive(), clicked};
}

Stop last_item() {
  const Rect box{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
  return {.id = ImGui::GetItemID(), .box = box, .start = box.centre()};
}

std::optional<size_t> choose_from_list(const Context& ui, Rect box,
                                       std::span<const std::string_view> names, size_t current) {
  std::optional<size_t> chosen;
  if (begin_dropdown(ui, std::string(names.front()).c_str(), box, names[current])) {
    for (size_t i = 0; i < names.size(); ++i) {
      chosen = choice(ui, names[i], i == current) ? i : chosen;
    }
    ImGui::EndPopup();
  }
  return chosen;
}

}  // namespace

bool pressed(const Context& ui, Key key) {
  return std::ranges::any_of(ui.keys, [&](const Keystroke& stroke) {
    return stroke.chord.key == key && !stroke.chord.ctrl && !stroke.chord.alt;
  });
}

Touch touch(const char* id, Rect box) { return touch_as(id, {.box = box, .start = box.centre()}); }

Touch touch_area(const char* id, Rect box, ImVec2 step) {
  return touch_as(id, {.box = box, .kind = StopKind::area, .start = box.centre(), .step = step});
}

Touch touch_handle(const char* id, Rect box, ImVec2 knob, ImVec2 step) {
  return touch_as(id, {.box = box, .kind = StopKind::handle, .start = knob, .step = step});
}

void reach_last_item() { note_stop(last_item()); }

void same_line_if_room(float width) {
  ImGui::SameLine();
  if (ImGui::GetContentRegionAvail().x < width) {
    ImGui::NewLine();
  }
}

float button_width(std::string_view text) {
  return ImGui::CalcTextSize(text.data(), text.data() + text.size()).x +
         2 * ImGui::GetStyle().FramePadding.x;
}

bool menu_item(const std::string& text, Chord chord, bool checked) {
  const bool clicked = ImGui::MenuItem(text.c_str(), chord_name(chord).c_str(), checked);
  reach_last_item();
  return clicked;
}

Rect next_box(ImVec2 size) {
  ImGui::Dummy(size);
  return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
}

void place_control(Rect box) {
  ImGui::SetCursorScreenPos({box.min.x, std::round(box.centre().y - ImGui::GetFrameHeight() / 2)});
}

bool icon_button(const Context& ui, Rect box, Icon icon, const std::string& hint, bool on) {
  box = with_height(box, ui.px(25));
  const Touch touched = touch(hint.c_str(), box);
  item_tooltip(ui, hint);
  if (on || touched.hovered) {
    fill(box, on ? ui.colours.selection : ui.colours.control, ui.px(4));
  }
  draw_icon(ui, box, on || touched.hovered ? ui.colours.text : ui.colours.muted, icon);
  return touched.clicked;
}

bool button(const Context& ui, const char* text, bool primary) {
  if (primary) {
    ImGui::PushStyleColor(ImGuiCol_Text, ui.colours.on_accent);
    ImGui::PushStyleColor(ImGuiCol_Button, ui.colours.accent);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, tint(ui.colours.accent, 0.85F));
  }
  const bool clicked = ImGui::Button(text);
  reach_last_item();
  ImGui::PopStyleColor(primary ? 3 : 0);
  return clicked;
}

float badge_width(const Context& ui, std::string_view text) {
  return text_width(ui.fonts.small, text) + ui.px(14);
}

void draw_badge(const Context& ui, Rect box, ImU32 colour, std::string_view text) {
  box = with_height(box, ui.px(19));
  fill(box, tint(colour, 0.16F), ui.px(9));
  draw_text(ui.fonts.small, box, colour, text, Align::centre);
}

float segments_width(const Context& ui, std::span<const std::string_view> names) {
  float width = 0;
  for (const std::string_view name : names) {
    width += segment_width(ui, name);
  }
  return width;
}

std::optional<size_t> segments(const Context& ui, Rect box, std::span<const std::string_view> names,
                               size_t current) {
  const Untranscribed control;
  if (box.width() < segments_width(ui, names) - 1 && current < names.size()) {
    return choose_from_list(ui, box, names, current);
  }
  box = with_height(box.cut_left(segments_width(ui, names)), ui.px(23));
  fill(box, ui.colours.control, ui.px(5));
  std::optional<size_t> clicked;
  for (size_t i = 0; i < names.size(); ++i) {
    const Rect part = box.cut_left(segment_width(ui, names[i]));
    const Touch touched = touch(("segment " + std::string(names[i])).c_str(), part);
    if (i == current || touched.hovered) {
      fill(part, i == current ? ui.colours.selection : ui.colours.hover, ui.px(5));
    }
    draw_text(ui.fonts.small, part, i == current ? ui.colours.text : ui.colours.muted, names[i],
              Align::centre);
    if (touched.clicked) {
      clicked = i;
    }
  }
  return clicked;
}

bool begin_dropdown(const Context& ui, const char* id, std::string_view shown, float width) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const Rect box{corner, {corner.x + width, corner.y + ImGui::GetFrameHeight()}};
  const Touch touched = touch(id, box);
  fill(box, touched.hovered ? ui.colours.control_hovered : ui.colours.control, ui.px(4));
  Rect inside = box;
  inside.cut_left(ui.px(8));
  draw_icon(ui, inside.cut_right(ui.px(22)), ui.colours.muted, Icon::chevron_down);
  draw_text(ui.fonts.text, inside, ui.colours.text, shown);
  if (touched.clicked) {
    ImGui::OpenPopup(id);
  }
  if (!ImGui::IsPopupOpen(id)) {
    return false;
  }
  // The list grows towards the middle of the window, where there is room.
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const bool leftwards = box.centre().x > screen.x / 2;
  const bool upwards = box.centre().y > screen.y / 2;
  ImGui::SetNextWindowPos(
      {leftwards ? box.max.x : box.min.x, upwards ? box.min.y - ui.px(3) : box.max.y + ui.px(3)},
      ImGuiCond_Always, {leftwards ? 1.0F : 0.0F, upwards ? 1.0F : 0.0F});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {screen.x / 2, screen.y * 0.47F});
  return ImGui::BeginPopup(id);
}

bool begin_dropdown(const Context& ui, const char* id, Rect box, std::string_view shown) {
  place_control(box);
  return begin_dropdown(ui, id, shown, box.width());
}

bool choice(const Context& ui, std::string_view text, bool chosen, std::string_view detail) {
  const float name = text_width(ui.fonts.text, text);
  const float rest = detail.empty() ? 0 : text_width(ui.fonts.small, detail) + ui.px(20);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float room = ImGui::GetContentRegionAvail().x;
  ImGui::PushID(static_cast<int>(ImGui::GetCursorPosY()));
  const bool clicked = ImGui::Selectable("", chosen, 0, {0, ui.px(18)});
  Stop stop = last_item();
  stop.is_chosen = chosen;
  note_stop(stop);
  ImGui::PopID();
  ImGui::SameLine(0, 0);
  ImGui::SetCursorScreenPos(corner);
  Rect box = next_box({name + rest, ui.px(18)});
  box.max.x = corner.x + room;
  draw_text(ui.fonts.text, box.cut_left(name), ui.colours.text, text);
  draw_text(ui.fonts.small, box, ui.colours.muted, detail, Align::right);
  return clicked;
}

}  // namespace shadestep::ui
