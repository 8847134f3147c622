#include "ui/shell/screen.h"

#include "ui/editor/editor_view.h"
#include "ui/handout/export_progress.h"
#include "ui/shell/appearance.h"
#include "ui/shell/features.h"
#include "ui/shell/pane_places.h"
#include "ui/shell/status_bar.h"
#include "ui/shell/top_bar.h"
#include "ui/shell/welcome.h"
#include "ui/widgets/modal.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

bool popup_is_open() { return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup); }

bool is_typing(const Model& model) { return model.typing || ImGui::GetIO().WantTextInput; }

bool changes_pane(Chord chord) { return chord == next_pane_key || chord == shifted(next_pane_key); }

}  // namespace

// The panes in use are the current code pane and the one under the pointer.
bool Screen::pane_takes(const Model& model, Chord chord) const {
  const PaneId pointed = docks_.pointed(model);
  const PaneId code = model.filling ? pointed : model.current(Dock::code);
  return std::ranges::any_of(std::array{code, pointed.dock == Dock::code ? code : pointed},
                             [&](PaneId pane) {
                               const auto takes = kind_of(pane).takes;
                               return takes != nullptr && takes(chord);
                             });
}

// F6 always brings the focus. Other keys do so only where nothing else has a use for them.
bool Screen::focus_takes(Model& model, const Keystroke& stroke) {
  if (changes_pane(stroke.chord)) {
    model.typing = model.typing && model.has_dialog();
    return focus_.press(stroke);
  }
  if (ImGui::GetIO().WantTextInput || (model.typing && !popup_is_open())) {
    return false;
  }
  const bool is_free = model.has_dialog() ? std::holds_alternative<ButtonDialog>(model.dialog())
                                          : popup_is_open() || !pane_takes(model, stroke.chord);
  return (focus_.stop() != nullptr || is_free) && focus_.press(stroke);
}

bool Screen::take(Model& model, const Keystroke& stroke) {
  const Chord chord = stroke.chord;
  if (chord.key == Key::escape && !model.has_dialog() && popup_is_open()) {
    close_popups();
    return true;
  }
  if (focus_takes(model, stroke)) {
    return true;
  }
  // A field has the editor's keys, such as Ctrl+Z, for itself.
  if (model.has_dialog() || popup_is_open() || (is_typing(model) && EditorView::takes(stroke))) {
    return false;
  }
  bool& welcomes = model.get<Appearance>().welcomes;
  if (welcomes && chord == Chord{Key::enter}) {
    model.apply(open_first_lesson());
    return true;
  }
  const Action* action = pane_takes(model, chord) ? nullptr : action_for(chord, is_typing(model));
  if (action == nullptr) {
    return false;
  }
  welcomes = false;
  model.apply(action->command(model));
  return true;
}

std::vector<Keystroke> Screen::take_shortcuts(Model& model, std::span<const Keystroke> keys) {
  if (!model.has_dialog()) {
    close_modal();
  }
  // A dialog has keys of its own, and in the editor the caret is the focus.
  if (dialog_.changed(model.dialog_serial()) ||
      (model.typing && !popup_is_open() && !focus_.is_moving())) {
    focus_.hide();
  }
  std::vector<Keystroke> rest;
  for (const Keystroke& stroke : keys) {
    // A field that has claimed the keyboard gives it up to F6 as it does to Escape.
    if (changes_pane(stroke.chord) && ImGui::GetIO().WantTextInput && !model.has_dialog()) {
      rest.push_back({{Key::escape}});
    }
    const bool taken = take(model, stroke);
    if (!taken && (stroke.character == 0 || !shortcut_typed_)) {
      rest.push_back(stroke);
    }
    shortcut_typed_ = taken && stroke.character == 0;
  }
  for (const Chord chord : model.take_presses()) {
    if (!changes_pane(chord) || !focus_takes(model, {chord})) {
      rest.push_back({chord});
    }
  }
  return rest;
}

void Screen::draw(const Window& window) {
  Rect area{{0, 0}, ImGui::GetIO().DisplaySize};
  ImGui::SetNextWindowPos(area.min);
  ImGui::SetNextWindowSize(area.size());
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::Begin("screen", nullptr,
               ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoDecoration |
                   ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::PopStyleVar(2);

  // While a dialog or a menu is open, the keys are not for the panels behind it.
  Context behind = window.ui;
  if (window.model.has_dialog() || popup_is_open()) {
    behind.keys = {};
  }
  const Rect top = area.cut_top(window.ui.px(40));
  const Rect status = area.cut_bottom(window.ui.px(26));
  draw_welcome(window, area);
  begin_stop_group();
  draw_top_bar(window, top, gallery_);
  begin_stop_group();
  for (const auto& [pane, place] : place_panes(window, area)) {
    docks_.draw({behind, window.model, window.registry, window.commands, window.dropped_files,
                 window.readout},
                pane, place);
  }
  begin_stop_group();
  draw_status_bar(window, status, focus_.keys_hint());
  draw_notice(window, area);
  draw_export_progress(window, area);
  dialogs_.draw(window);
  show_cut_text(window.ui);
  focus_.follow(window.ui);
  ImGui::End();
}

}  // namespace shadestep::ui
