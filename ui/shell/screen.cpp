#include "ui/shell/screen.h"

#include <fmt/core.h>

#include "ui/editor/editor_view.h"
#include "ui/editor/problems.h"
#include "ui/frame/frame_pane.h"
#include "ui/graph/graphs.h"
#include "ui/handout/export_progress.h"
#include "ui/inputs/input_files.h"
#include "ui/lessons/lesson_progress.h"
#include "ui/model/window.h"
#include "ui/preview/action_ids.h"
#include "ui/preview/readouts.h"
#include "ui/shell/features.h"
#include "ui/shell/top_bar.h"
#include "ui/steps/generated_texts.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/modal.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"
#include "ui/workgroup/whole_workgroup.h"

namespace shadestep::ui {
namespace {

// The bottom line of the window, and the notice that floats above it.

void put(const Context& ui, Rect& bar, ImU32 colour, std::string_view text) {
  bar.cut_left(draw_text(ui.fonts.small, bar, colour, text) + ui.px(22));
}

void draw_verdict(const Window& window, Rect& bar) {
  const Context& ui = window.ui;
  const size_t errors = window.get<Problems>().count(Severity::error);
  if (errors > 0) {
    const ImVec2 corner = bar.min;
    draw_icon(ui, bar.cut_left(ui.px(24)), ui.colours.error, Icon::error);
    put(ui, bar, ui.colours.error, counted(errors, "error"));
    if (touch("errors", {corner, {bar.min.x, bar.max.y}}).clicked) {
      window.act(problems_pane);
    }
    item_tooltip(ui, window.hint(problems_pane));
  } else if (const Lowered* lowered = window.get<Steps>().lowered()) {
    draw_icon(ui, bar.cut_left(ui.px(24)), ui.colours.added, Icon::check);
    put(ui, bar, ui.colours.muted, fmt::format("compiled in {:.1f} ms", lowered->milliseconds));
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

void draw_status_bar(const Window& window, Rect bar) {
  const Context& ui = window.ui;
  fill(bar.cut_top(ui.px(1)), ui.colours.border);
  fill(bar, ui.colours.bar);
  bar = bar.inset(ui.px(8), 0);
  const std::optional<Activity>& activity = window.model.activity();
  if (activity) {
    draw_activity(window, bar, *activity);
  }
  draw_verdict(window, bar);
  const std::optional<Rendered>& rendered = window.get<Preview>().rendered();
  if (const Picture* picture = rendered ? rendered->after.picture.get() : nullptr) {
    put(ui, bar, ui.colours.muted, fmt::format("{} × {}", picture->width, picture->height));
  }
  bar.cut_left(draw_text(ui.fonts.small_code, bar, ui.colours.text, window.readout) + ui.px(22));
  const std::string_view keys = !window.model.typing
                                    ? "↑ ↓ step     Ctrl+2 edit     Ctrl+P commands     F1 keys"
                                : shows_generated_text(window.model)
                                    ? "Enter next match     Esc closes the search     F1 keys"
                                    : "Alt+↑ ↓ step     Esc leaves the editor     F1 keys";
  if (!activity && text_width(ui.fonts.small, keys) + ui.px(8) < bar.width()) {
    draw_text(ui.fonts.small, bar.inset(ui.px(4), 0), ui.colours.faint, keys, Align::right);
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

constexpr ImGuiWindowFlags fixed =
    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

bool popup_is_open() { return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup); }

// Until the user drags it, the first half has the share that fits what it holds.
Halves split_to_fit(const Context& ui, const char* id, Rect area, Axis axis, float fitting,
                    float& share) {
  float dragged = share > 0 ? share : fitting;
  const Halves halves = split(ui, id, area, axis, dragged);
  share = dragged != fitting ? dragged : share;
  return halves;
}

}  // namespace

std::vector<Keystroke> Screen::take_shortcuts(Model& model, std::span<const Keystroke> keys) {
  if (!model.has_dialog()) {
    close_modal();
  }
  // A click in another pane takes the keyboard from the editor.
  if (const ImVec2 pointer = ImGui::GetMousePos();
      model.typing && ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !popup_is_open() &&
      pointer.y >= code_area_.min.y && !code_area_.contains(pointer)) {
    model.typing = false;
  }
  std::vector<Keystroke> rest;
  for (const Keystroke& stroke : keys) {
    const bool taken = model.has_dialog() || popup_is_open();
    if (stroke.chord.key == Key::escape && !model.has_dialog() && popup_is_open()) {
      close_popups();
      continue;
    }
    const bool typing = model.typing || ImGui::GetIO().WantTextInput;
    // A field has the editor's keys, such as Ctrl+Z, for itself.
    const bool for_text = typing && EditorView::takes(stroke);
    // The row under the pointer takes a paste, and the shader must not get it too.
    const bool for_row =
        stroke.chord == ctrl('V') && docks_.pointed() == Dock::side && model.shows(inputs_pane);
    const bool for_graph = pans_graph(stroke.chord) && model.shows(graph_pane);
    const Action* action =
        taken || for_text || for_row || for_graph ? nullptr : action_for(stroke.chord, typing);
    if (action != nullptr) {
      model.apply(action->command(model));
    } else if (stroke.character == 0 || !shortcut_typed_) {
      rest.push_back(stroke);
    }
    shortcut_typed_ = action != nullptr;
  }
  for (const Chord chord : model.take_presses()) {
    rest.push_back({chord});
  }
  return rest;
}

void Screen::draw_panes(const Window& window, Rect area) {
  const Context& ui = window.ui;
  if (window.get<Graphs>().fills_window && window.model.shows(graph_pane)) {
    code_area_ = area;
    return docks_.draw(window, Dock::code, area);
  }
  const bool teaching = window.get<lessons::LessonProgress>().is_open();
  auto [steps, rest] =
      split_to_fit(ui, "steps|code", area, Axis::across, std::min(ui.px(272) / area.width(), 0.25F),
                   teaching ? splits_.lesson : splits_.steps);
  if (teaching) {
    const auto [page, below] = split(ui, "lesson|steps", steps, Axis::down, splits_.page);
    docks_.draw(window, Dock::guide, page);
    steps = below;
  }
  if (const float wanted = frame_pane_height(window); wanted > 0) {
    const auto [calls, below] =
        split_to_fit(ui, "frame|steps", steps, Axis::down, std::min(wanted / steps.height(), 0.45F),
                     splits_.frame);
    docks_.draw(window, Dock::frame, calls);
    steps = below;
  }
  const bool has_preview = !window.get<WholeWorkgroup>().needs_room();
  const bool has_lower_panes = window.get<Appearance>().lower_panes;
  auto [code, right] =
      split(ui, "code|preview", rest, Axis::across, has_preview ? splits_.code : splits_.workgroup);
  if (has_lower_panes) {
    const Halves middle = split(ui, "code|list", code, Axis::down, splits_.list);
    docks_.draw(window, Dock::list, middle.second);
    code = middle.first;
  }
  if (has_lower_panes && has_preview) {
    const Halves halves = split(ui, "preview|side", right, Axis::down, splits_.preview);
    docks_.draw(window, Dock::side, halves.second);
    right = halves.first;
  }
  code_area_ = code;
  docks_.draw(window, Dock::steps, steps);
  docks_.draw(window, Dock::code, code);
  docks_.draw(window, has_preview ? Dock::preview : Dock::side, right);
}

void Screen::draw(const Window& window) {
  Rect area{{0, 0}, ImGui::GetIO().DisplaySize};
  ImGui::SetNextWindowPos(area.min);
  ImGui::SetNextWindowSize(area.size());
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::Begin("screen", nullptr,
               fixed | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::PopStyleVar(2);

  // While a dialog or a menu is open, the keys are not for the panels behind it.
  Context behind = window.ui;
  if (window.model.has_dialog() || popup_is_open()) {
    behind.keys = {};
  }
  draw_top_bar(window, area.cut_top(window.ui.px(40)), gallery_);
  const Rect status = area.cut_bottom(window.ui.px(26));
  draw_panes({behind, window.model, window.registry, window.commands, window.dropped_files,
              window.readout},
             area);
  draw_status_bar(window, status);
  draw_notice(window, area);
  draw_export_progress(window, area);
  dialogs_.draw(window);
  show_cut_text(window.ui);
  ImGui::End();
}

}  // namespace shadestep::ui
