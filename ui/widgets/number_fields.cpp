#include "ui/widgets/number_fields.h"

#include <fmt/printf.h>

#include <array>
#include <string>

#include "ui/platform/imgui_version.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/stops.h"
#include "ui/widgets/text.h"
#include "ui/widgets/transcript.h"

namespace shadestep::ui {
namespace {

void rotate(double& sideways, double& forwards, double angle) {
  const double moved = sideways * std::cos(angle) + forwards * std::sin(angle);
  forwards = forwards * std::cos(angle) - sideways * std::sin(angle);
  sideways = moved;
}

// About the vertical and then the horizontal axis, by angles in radians.
Numbers turned(Numbers direction, double right, double up) {
  if (direction[0] == 0 && direction[1] == 0 && direction[2] == 0) {
    direction[2] = 1;
  }
  rotate(direction[0], direction[2], right);
  rotate(direction[1], direction[2], up);
  return direction;
}

// For each pixel of a drag. Large numbers move faster, so that any can be reached.
float speed_for(double number, NumberRange range) {
  const double size = std::isfinite(number) ? std::abs(number) : 0;
  const double span = std::min(range.high - range.low, 1e9);
  return static_cast<float>(range.whole   ? std::max(0.15, size / 150)
                            : span <= 360 ? span / 300
                                          : std::max(0.004, size / 150));
}

// A field that is being typed in shows every digit that a float has.
std::string typing_format(NumberRange range) { return range.whole ? "%.0f" : "%.8g"; }

// As many digits as the field has room for, so that a number is rounded and never cut.
std::string resting_format(const Context& ui, float width, double number, NumberRange range) {
  const auto fits = [&](const std::string& format) {
    return text_width(ui.fonts.small_code, fmt::sprintf(format, number)) <= width - ui.px(4);
  };
  if (range.whole) {  // A drag rounds to this format.
    return "%.0f";
  }
  for (const char* format : {"%.6g", "%.5g", "%.4g", "%.3g", "%.2g", "%.1g", "%.1f"}) {
    if (fits(format)) {
      return format;
    }
  }
  return "%.0f";
}

}  // namespace

bool number_fields(const Context& ui, Rect box, Numbers& numbers, NumberRange range) {
  const float gap = ui.px(3);
  const float width = std::floor((box.width() + gap) / static_cast<float>(numbers.size()));
  push_font(ui.fonts.small_code.face, ui.fonts.small_code.size);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                      {ui.px(2), std::floor((box.height() - ui.fonts.small_code.size) / 2)});
  bool changed = false;
  for (size_t i = 0; i < numbers.size(); ++i) {
    const Rect field = box.cut_left(i + 1 < numbers.size() ? width - gap : box.width());
    box.cut_left(gap);
    ImGui::PushID(static_cast<int>(i));
    ImGui::SetCursorScreenPos(field.min);
    ImGui::SetNextItemWidth(std::max(field.width(), 1.0F));
    const bool starts_typing =
        ImGui::IsMouseReleased(ImGuiMouseButton_Left) && field.contains(ImGui::GetMousePos());
    const std::string format =
        starts_typing ? typing_format(range) : resting_format(ui, field.width(), numbers[i], range);
    if (transcribing()) {
      transcribe({field.min.x, field.centre().y}, fmt::sprintf(typing_format(range), numbers[i]));
    }
    changed |= ImGui::DragScalar(
        "##number", ImGuiDataType_Double, &numbers[i], speed_for(numbers[i], range), &range.low,
        &range.high, format.c_str(), range.whole ? 0 : ImGuiSliderFlags_NoRoundToFormat);
    reach_last_item();
    if (ImGui::IsItemHovered() && !ImGui::GetIO().WantTextInput) {
      ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    }
    ImGui::PopID();
  }
  ImGui::PopStyleVar();
  ImGui::PopFont();
  return changed;
}

bool color_swatch(const Context& ui, Rect box, Numbers& color) {
  std::array<float, 4> channels{0, 0, 0, 1};
  std::ranges::transform(color, channels.begin(),
                         [](double channel) { return static_cast<float>(channel); });
  const Touch touched = touch("swatch", box);
  fill(box, ImGui::ColorConvertFloat4ToU32({channels[0], channels[1], channels[2], 1}), ui.px(4));
  outline(box, touched.hovered ? ui.colours.text : ui.colours.border, ui.px(4));
  if (touched.clicked) {
    ImGui::OpenPopup("picker");
  }
  if (!ImGui::BeginPopup("picker")) {
    return false;
  }
  ImGui::SetNextItemWidth(ui.px(220));
  const bool changed = ImGui::ColorPicker4(
      "##picker", channels.data(),
      ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview |
          ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions |
          (color.size() == 4 ? ImGuiColorEditFlags_AlphaBar : ImGuiColorEditFlags_NoAlpha));
  const Rect picker{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
  note_stop(
      {ImGui::GetID("colours"), picker, StopKind::area, picker.centre(), {ui.px(4), ui.px(4)}});
  ImGui::EndPopup();
  for (size_t i = 0; changed && i < color.size(); ++i) {
    color[i] = std::round(channels.at(i) * 1000.0) / 1000;
  }
  return changed;
}

bool direction_ball(const Context& ui, Rect box, Numbers& direction) {
  const Touch touched = touch_handle("ball", box, box.centre(), {ui.px(5), ui.px(5)});
  item_tooltip(ui, "Drag to turn it");
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 centre = box.centre();
  const float radius = box.height() / 2;
  const double length = std::hypot(direction[0], direction[1], direction[2]);
  const double reach = length > 0 && std::isfinite(length) ? radius * 0.75 / length : 0;
  const ImVec2 tip{centre.x + static_cast<float>(direction[0] * reach),
                   centre.y - static_cast<float>(direction[1] * reach)};
  list.AddCircleFilled(
      centre, radius,
      touched.hovered || touched.held ? ui.colours.control_hovered : ui.colours.control);
  list.AddLine(centre, tip, ui.colours.muted, ui.scale);
  // It is hollow where it points away.
  direction[2] >= 0 ? list.AddCircleFilled(tip, ui.px(3), ui.colours.accent)
                    : list.AddCircle(tip, ui.px(3), ui.colours.accent);
  const ImVec2 moved = ImGui::GetIO().MouseDelta;
  if (!touched.held || ImGui::IsItemActivated() || (moved.x == 0 && moved.y == 0)) {
    return false;
  }
  const double radians = 0.02 / ui.scale;
  direction = turned(direction, moved.x * radians, -moved.y * radians);
  return true;
}

bool check_box(const Context& ui, Rect box, bool on) {
  const Touch touched = touch("check", box);
  box = box.cut_left(box.height()).inset(ui.px(2), ui.px(2));
  fill(box,
       on                ? ui.colours.accent
       : touched.hovered ? ui.colours.control_hovered
                         : ui.colours.control,
       ui.px(4));
  if (on) {
    draw_icon(ui, box, ui.colours.on_accent, Icon::check);
  }
  return touched.clicked;
}

}  // namespace shadestep::ui
