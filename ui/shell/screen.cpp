#include "ui/shell/screen.h"

#include "ui/handout/export_progress.h"
#include "ui/shell/actions.h"
#include "ui/shell/pane_text.h"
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
  if (model.state().view.dialog == Dialog::none) {
    close_modal();
  }
  // A click in another pane takes the keyboard from the editor.
  if (const ImVec2 pointer = ImGui::GetMousePos();
      model.state().view.typing && ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
      !popup_is_open() && pointer.y >= code_area_.min.y && !code_area_.contains(pointer)) {
    model.apply(with(model.state().view, &View::typing, false));
  }
  std::vector<Keystroke> rest;
  for (const Keystroke& stroke : keys) {
    const View& view = model.state().view;
    const bool taken = view.dialog != Dialog::none || popup_is_open();
    if (stroke.chord.key == Key::escape && view.dialog == Dialog::none && popup_is_open()) {
      close_popups();
      continue;
    }
    const bool typing = view.typing || ImGui::GetIO().WantTextInput;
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
  const auto put = [&](const char* name, auto& panel, Rect box, Copying::Text text) {
    copying_.draw_pane(frame, name, box, text, [&] { panel.draw(frame, box); });
  };
  const bool teaching = LessonPane::wanted(frame.model);
  auto [steps, rest] = split_off_steps(ui, area, teaching ? splits_.lesson : splits_.steps);
  if (teaching) {
    const auto [page, below] = split(ui, "lesson|steps", steps, Axis::down, splits_.page);
    put("lesson", lesson_, page, nullptr);
    steps = below;
  }
  auto [code, preview] = split(ui, "code|preview", rest, Axis::across, splits_.code);
  if (frame.view().lower_panes) {
    const Halves middle = split(ui, "code|list", code, Axis::down, splits_.list);
    const Halves right = split(ui, "preview|side", preview, Axis::down, splits_.preview);
    put("list", list_, middle.second, list_text);
    put("side", side_, right.second, nullptr);
    code = middle.first;
    preview = right.first;
  }
  code_area_ = code;
  put("steps", steps_, steps, steps_text);
  put("code", code_, code, code_text);
  put("preview", preview_, preview, nullptr);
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
  if (frame.view().dialog != Dialog::none || popup_is_open()) {
    behind.keys = {};
  }
  draw_top_bar(frame, area.cut_top(frame.ui.px(40)), gallery_);
  const Rect status = area.cut_bottom(frame.ui.px(26));
  draw_panes({behind, frame.model, frame.commands}, area);
  draw_status_bar(frame, status, preview_.readout());
  draw_notice(frame, area);
  draw_export_progress(frame, area);
  dialogs_.draw(frame);
  show_cut_text(frame.ui);
  ImGui::End();
}

}  // namespace shadestep::ui
