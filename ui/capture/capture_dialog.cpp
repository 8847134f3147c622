// File > Capture a page: the form, and then what the capture is waiting for.

#include "ui/capture/capturer.h"
#include "ui/model/window.h"
#include "ui/preview/line_to_click.h"
#include "ui/preview/preview_panel.h"
#include "ui/text/field_rows.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/modal.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

constexpr ActionId waiting_action{"Open the captured frame"};

void draw_capture_form(const Window& window, Rect body, Rect buttons, bool dismissed) {
  const Context& ui = window.ui;
  const Capturer& capturer = window.get<Capturer>();
  CaptureForm form = capturer.form;
  static constexpr std::array<FieldLabel, CaptureForm::count> labels{
      {{"Page", "A URL, an HTML file or a folder"},
       {"Frame", "A number from 1, or empty to choose as it runs"},
       {"Browser", "Its path or flags, or empty to find Chrome or Chromium"}}};
  if (draw_fields(ui, body, labels, form.fields, form.focus)) {
    window.send(assign(&Capturer::form, form));
  }
  const bool failed = !capturer.problem().empty();
  draw_prose(
      ui, body.min, body.width(), failed ? ui.colours.error : ui.colours.muted,
      failed ? capturer.problem()
             : "The page opens in Chrome or Chromium, with a profile that is thrown away. The "
               "recording holds one frame, of at most " +
                   std::to_string(default_capture_bytes >> 20U) +
                   " MiB, and nothing else of the page." +
                   (capturer.waiting ? " It replaces the frame that has not been opened." : ""));
  ImGui::SetCursorScreenPos(buttons.min);
  if (button(ui, "Open the page  (Enter)", true) || pressed(ui, Key::enter)) {
    window.send(StartCapture{});
  }
  ImGui::SameLine();
  if (button(ui, "Close  (Esc)") || dismissed) {
    window.send(ShowDialog{});
  }
}

void draw_capture_status(const Window& window, Rect body, Rect buttons, bool dismissed) {
  const Context& ui = window.ui;
  const Capturer& capturer = window.get<Capturer>();
  const CaptureStatus& status = *capturer.status();
  draw_text(ui.fonts.small_code, body.cut_top(ui.px(22)), ui.colours.muted,
            capturer.form.fields[CaptureForm::page].text());
  draw_text(ui.fonts.text, body.cut_top(ui.px(32)), ui.colours.text, status.text);
  // Each stage has an equal part of the bar.
  Rect bar = body.cut_top(ui.px(4));
  const float stages_done = static_cast<float>(status.stage) + status.share_done.value_or(0.5F);
  const float stages = static_cast<float>(CaptureStage::receiving) + 1;
  fill(bar, ui.colours.control, ui.px(2));
  fill(bar.cut_left(bar.width() * stages_done / stages), ui.colours.accent, ui.px(2));
  body.cut_top(ui.px(14));
  draw_prose(ui, body.min, body.width(), ui.colours.warning, status.advice);

  ImGui::SetCursorScreenPos(buttons.min);
  if (status.stage == CaptureStage::ready) {
    if (button(ui, "Take the frame  (Enter)", true) || pressed(ui, Key::enter)) {
      window.send(TakeFrame{});
    }
    ImGui::SameLine();
  }
  if (button(ui, "Cancel  (Esc)") || dismissed) {
    window.send(CancelCapture{});
  }
}

void draw_capture_dialog(const Window& window) {
  const Modal modal(window.ui, "Capture a page", {680, 330});
  Rect body = modal.body();
  const Rect buttons = body.cut_bottom(window.ui.px(30));
  if (!window.get<Capturer>().status()) {
    return draw_capture_form(window, body, buttons, modal.dismissed());
  }
  // A click beside the dialog may only be meant to raise the window.
  const bool clicked_outside =
      ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !ImGui::IsAnyItemHovered();
  draw_capture_status(window, body, buttons, modal.dismissed() && !clicked_outside);
}

void draw_waiting_frame(const Window& window, Rect& area) {
  if (window.get<Capturer>().waiting &&
      draw_line_to_click(window, area, Icon::info, window.ui.colours.accent,
                         "A captured frame is waiting. Open it", window.hint(waiting_action))) {
    window.act(waiting_action);
  }
}

Command open_waiting_frame(const Model& model) {
  return model.get<Capturer>().waiting ? Command(OpenCapturedFrame{})
                                       : Announce{"No captured frame is waiting"};
}

}  // namespace

void add_capture(Registry& registry) {
  registry.add_feature<Capturer>();
  registry.add_actions(Menu::file, 10,
                       {always("Capture a page…", ctrl('K'),
                               in_order({PrepareCapture{}, ShowDialog{draw_capture_dialog}})),
                        {waiting_action.name, shifted(ctrl('K')), open_waiting_frame}});
  registry.add(PreviewStrip{draw_waiting_frame});
}

}  // namespace shadestep::ui
