#include "ui/shell/status_bar.h"

#include <fmt/core.h>

#include "ui/editor/problems.h"
#include "ui/preview/readouts.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

void put(const Context& ui, Rect& bar, ImU32 colour, std::string_view text) {
  bar.cut_left(draw_text(ui.fonts.small, bar, colour, text) + ui.px(22));
}

void draw_verdict(const Frame& frame, Rect& bar) {
  const Context& ui = frame.ui;
  const size_t errors = frame.get<Problems>().count(Severity::error);
  if (errors > 0) {
    const ImVec2 corner = bar.min;
    draw_icon(ui, bar.cut_left(ui.px(24)), ui.colours.error, Icon::error);
    put(ui, bar, ui.colours.error, counted(errors, "error"));
    if (touch("errors", {corner, {bar.min.x, bar.max.y}}).clicked) {
      frame.act("Problems");
    }
    item_tooltip(ui, frame.hint("Problems"));
  } else if (const Lowered* lowered = frame.get<Steps>().lowered()) {
    draw_icon(ui, bar.cut_left(ui.px(24)), ui.colours.added, Icon::check);
    put(ui, bar, ui.colours.muted, fmt::format("compiled in {:.1f} ms", lowered->milliseconds));
  }
}

// It takes the right of the bar.
void draw_activity(const Frame& frame, Rect& bar, const Activity& activity) {
  const Context& ui = frame.ui;
  const Rect cancel = bar.cut_right(text_width(ui.fonts.small, "Cancel") + ui.px(20));
  const Touch touched = touch("cancel", cancel);
  item_tooltip(ui, frame.hint("Cancel"));
  fill(cancel.inset(0, ui.px(3)), touched.hovered ? ui.colours.control_hovered : ui.colours.control,
       ui.px(4));
  draw_text(ui.fonts.small, cancel, ui.colours.text, "Cancel", Align::centre);
  if (touched.clicked) {
    frame.send(Cancel{});
  }
  bar.cut_right(ui.px(10));
  const std::string text =
      fmt::format("{}…  {} s", activity.text, activity.ticks / Activity::ticks_a_second);
  bar.cut_right(draw_text(ui.fonts.small, bar, ui.colours.text, text, Align::right));
  const float turn = static_cast<float>(activity.ticks) * 0.9F;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PathArcTo(bar.cut_right(ui.px(26)).centre(), ui.px(6), turn, turn + 4.5F);
  list.PathStroke(ui.colours.accent, 0, ui.px(2));
}

}  // namespace

void draw_status_bar(const Frame& frame, Rect bar) {
  const Context& ui = frame.ui;
  fill(bar.cut_top(ui.px(1)), ui.colours.border);
  fill(bar, ui.colours.bar);
  bar = bar.inset(ui.px(8), 0);
  const std::optional<Activity>& activity = frame.model.activity();
  if (activity) {
    draw_activity(frame, bar, *activity);
  }
  draw_verdict(frame, bar);
  const std::optional<Rendered>& rendered = frame.get<Preview>().rendered();
  if (const Picture* picture = rendered ? rendered->after.picture.get() : nullptr) {
    put(ui, bar, ui.colours.muted, fmt::format("{} × {}", picture->width, picture->height));
  }
  bar.cut_left(draw_text(ui.fonts.small_code, bar, ui.colours.text, frame.readout) + ui.px(22));
  const std::string_view keys = frame.model.typing
                                    ? "Alt+↑ ↓ step     Esc leaves the editor     F1 keys"
                                    : "↑ ↓ step     Ctrl+2 edit     Ctrl+P commands     F1 keys";
  if (!activity && text_width(ui.fonts.small, keys) + ui.px(8) < bar.width()) {
    draw_text(ui.fonts.small, bar.inset(ui.px(4), 0), ui.colours.faint, keys, Align::right);
  }
}

void draw_notice(const Frame& frame, Rect area) {
  const std::optional<Notice>& notice = frame.model.notice();
  if (!notice) {
    return;
  }
  const Context& ui = frame.ui;
  const auto [icon, colour] = severity_mark(ui.colours, notice->severity);
  ImGui::SetNextWindowPos({area.centre().x, area.max.y - ui.px(16)}, ImGuiCond_Always, {0.5F, 1});
  ImGui::PushStyleColor(ImGuiCol_Border, colour);
  ImGui::Begin("notice", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                   ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
  draw_icon(ui, next_box({ui.px(18), ui.px(20)}), colour, icon);
  ImGui::SameLine();
  prose(ui, ui.colours.text, notice->text,
        std::min(text_width(ui.fonts.text, notice->text) + ui.px(8), area.width() / 2));
  ImGui::End();
  ImGui::PopStyleColor();
}

}  // namespace shadestep::ui
