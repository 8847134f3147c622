#include "ui/shell/screen.h"

#include "ui/editor/editor_view.h"
#include "ui/handout/export_progress.h"
#include "ui/lessons/lesson_progress.h"
#include "ui/shell/features.h"
#include "ui/shell/status_bar.h"
#include "ui/shell/top_bar.h"
#include "ui/widgets/cut_text.h"
#include "ui/widgets/modal.h"
#include "ui/widgets/panes.h"

namespace shadestep::ui {
namespace {

constexpr ImGuiWindowFlags fixed =
    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

bool popup_is_open() { return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup); }

// Until the user drags it, the list is as wide as its names, whatever the window's size and scale.
Halves split_off_steps(const Context& ui, Rect area, float& share) {
  const float fitting = std::min(ui.px(272) / area.width(), 0.25F);
  float dragged = share > 0 ? share : fitting;
  const Halves halves = split(ui, "steps|code", area, Axis::across, dragged);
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
    const Action* action = taken || for_text ? nullptr : action_for(stroke.chord, typing);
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

void Screen::draw_panes(const Frame& frame, Rect area) {
  const Context& ui = frame.ui;
  const bool teaching = frame.get<lessons::LessonProgress>().is_open();
  auto [steps, rest] = split_off_steps(ui, area, teaching ? splits_.lesson : splits_.steps);
  if (teaching) {
    const auto [page, below] = split(ui, "lesson|steps", steps, Axis::down, splits_.page);
    docks_.draw(frame, Dock::guide, page);
    steps = below;
  }
  auto [code, preview] = split(ui, "code|preview", rest, Axis::across, splits_.code);
  if (frame.get<Appearance>().lower_panes) {
    const Halves middle = split(ui, "code|list", code, Axis::down, splits_.list);
    const Halves right = split(ui, "preview|side", preview, Axis::down, splits_.preview);
    docks_.draw(frame, Dock::list, middle.second);
    docks_.draw(frame, Dock::side, right.second);
    code = middle.first;
    preview = right.first;
  }
  code_area_ = code;
  docks_.draw(frame, Dock::steps, steps);
  docks_.draw(frame, Dock::code, code);
  docks_.draw(frame, Dock::preview, preview);
}

void Screen::draw(const Frame& frame) {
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
  Context behind = frame.ui;
  if (frame.model.has_dialog() || popup_is_open()) {
    behind.keys = {};
  }
  draw_top_bar(frame, area.cut_top(frame.ui.px(40)), gallery_);
  const Rect status = area.cut_bottom(frame.ui.px(26));
  draw_panes(
      {behind, frame.model, frame.registry, frame.commands, frame.dropped_files, frame.readout},
      area);
  draw_status_bar(frame, status);
  draw_notice(frame, area);
  draw_export_progress(frame, area);
  dialogs_.draw(frame);
  show_cut_text(frame.ui);
  ImGui::End();
}

}  // namespace shadestep::ui
