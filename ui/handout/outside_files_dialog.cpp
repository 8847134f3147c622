#include "ui/handout/outside_files_dialog.h"

#include "compiler/source/render.h"
#include "ui/handout/exporter.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/modal.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {

void ask_about_outside_files(const Frame& frame) {
  const Context& ui = frame.ui;
  const ExportPage& proposal = frame.model.exporter().proposal();
  const Modal modal(ui, "Pass these files on?", {640, 280});
  Rect body = modal.body();
  const Rect buttons = body.cut_bottom(ui.px(30));
  body.cut_bottom(ui.px(10));
  const Rect lead = body.cut_top(ui.px(52));
  draw_prose(ui, lead.min, lead.width(), ui.colours.text,
             "Whoever gets the page could see what these files hold. They are hidden, or lie "
             "outside the folder and the repository of what is open.");
  ImGui::SetCursorScreenPos(body.min);
  ImGui::BeginChild("files", {body.width(), body.height()});
  for (const std::string& file : proposal.outside_files) {
    ImGui::TextWrapped("%s", printable(file).c_str());
  }
  ImGui::EndChild();

  // Enter has just named the page's file, so it must not also agree.
  ImGui::SetCursorScreenPos(buttons.min);
  const bool refused = button(ui, "Cancel  (Esc)", true) || modal.dismissed();
  ImGui::SameLine();
  const bool agreed = button(ui, "Include them  (I)") || pressed(ui, letter('I'));
  if (refused || agreed) {
    frame.send(with(frame.view(), &View::dialog, Dialog::none));
  }
  if (agreed) {
    frame.send(proposal);
  }
}

}  // namespace shadestep::ui
