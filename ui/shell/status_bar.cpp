#include "ui/shell/status_bar.h"

#include <fmt/core.h>

#include "ui/editor/problems.h"
#include "ui/preview/action_ids.h"
#include "ui/preview/preview.h"
#include "ui/shell/appearance.h"
#include "ui/steps/generated_texts.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/cuts.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

void put_status(const Context& ui, Rect& bar, ImU32 colour, std::string_view text) {
  bar.cut_left(draw_text(ui.fonts.small, bar, colour, text) + ui.px(22));
}

void draw_verdict(const Window& window, Rect& bar) {
  const Context& ui = window.ui;
  const size_t errors = window.get<Problems>().count(Severity::error);
  if (errors > 0) {
    const ImVec2 corner = bar.min;
    draw_icon(ui, bar.cut_left(ui.px(24)), ui.colours.error, Icon::error);
    put_status(ui, bar, ui.colours.error, counted(errors, "error"));
    if (touch("errors", {corner, {bar.min.x, bar.max.y}}).clicked) {
      window.act(problems_pane);
    }
    item_tooltip(ui, window.hint(problems_pane));
  } else if (const Lowered* lowered = window.get<Steps>().lowered()) {
    draw_icon(ui, bar.cut_left(ui.px(24)), ui.colours.added, Icon::check);
    put_status(ui, bar, ui.colours.muted,
               fmt::format("compiled in {:.1f} ms", lowered->milliseconds));
  }
}

// It takes the right of the bar.
void draw_activity(const Window& window, Rect& bar, const Activity& activity) {
  const Context& ui = window.ui;
  const Rect cancel = bar.cut_right(text_width(ui.fonts.small, "Cancel") + ui.px(20));
  const Touch touched = touch("cancel", cancel);
  item_tooltip(ui, window.hint(cancel_action));
  fill(cancel.inset(0, ui.px(3)), touched.hovered ? ui.colours.control_hovered : ui.colours.control,
       ui.px(4));
  draw_text(ui.fonts.small, cancel, ui.colours.text, "Cancel", Align::centre);
  if (touched.clicked) {
    window.send(Cancel{});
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

// It takes the right of the bar.
void choose_task(const Window& window, Rect& bar) {
  constexpr std::array<std::string_view, 3> names{"Explore", "Debug", "Present"};
  const auto current = static_cast<size_t>(window.get<Appearance>().task());
  const Rect box = bar.cut_right(segments_width(window.ui, names));
  if (const auto chosen = segments(window.ui, box, names, current)) {
    window.act(arrange_actions.at(*chosen));
  }
  if (ImGui::IsWindowHovered() && box.contains(ImGui::GetMousePos())) {
    tooltip(window.ui, "Arrange the panes  (Alt+7, Alt+8, Alt+9)",
            "Each arrangement keeps your changes. Alt+0 resets the one that is on.");
  }
  bar.cut_right(window.ui.px(14));
}

std::string_view usual_keys(const Model& model) {
  if (model.typing) {
    return shows_generated_text(model) ? "Enter next match     Esc closes the search     F1 keys"
                                       : "Alt+↑ ↓ step     Esc leaves the editor     F1 keys";
  }
  return model.filling ? "F4 brings back the other panes     ↑ ↓ step     F1 keys"
                       : "↑ ↓ step     Ctrl+2 edit     Ctrl+P commands     F1 keys";
}

}  // namespace

void draw_status_bar(const Window& window, Rect bar, std::string_view focus_keys) {
  const Context& ui = window.ui;
  fill(bar.cut_top(ui.px(1)), ui.colours.border);
  fill(bar, ui.colours.bar);
  bar = bar.inset(ui.px(8), 0);
  if (bar.width() > ui.px(600)) {
    choose_task(window, bar);
  }
  const std::optional<Activity>& activity = window.model.activity();
  if (activity) {
    draw_activity(window, bar, *activity);
  }
  draw_verdict(window, bar);
  const std::optional<Rendered>& rendered = window.get<Preview>().rendered();
  const Picture* picture = rendered ? rendered->after.picture.get() : nullptr;
  if (picture != nullptr && bar.width() > ui.px(activity ? 120 : 460)) {
    put_status(ui, bar, ui.colours.muted, fmt::format("{} × {}", picture->width, picture->height));
  }
  if (!window.readout.empty()) {
    const CodeExcerpt values;
    bar.cut_left(draw_text(ui.fonts.small_code, bar, ui.colours.text, window.readout) + ui.px(22));
  }
  const std::string_view keys = focus_keys.empty() ? usual_keys(window.model) : focus_keys;
  if (!activity && text_width(ui.fonts.small, keys) + ui.px(8) < bar.width()) {
    draw_text(ui.fonts.small, bar, focus_keys.empty() ? ui.colours.faint : ui.colours.text, keys,
              Align::right);
  }
}

void draw_notice(const Window& window, Rect area) {
  const std::optional<Notice>& notice = window.model.notice();
  if (!notice) {
    return;
  }
  const Context& ui = window.ui;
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
