#include "ui/shell/dialogs.h"

#include <filesystem>

#include "ui/handout/outside_files_dialog.h"
#include "ui/preview/readouts.h"
#include "ui/shell/keys_dialog.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/modal.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

void ask_about_edits(const Frame& frame) {
  const Context& ui = frame.ui;
  const Workspace& workspace = frame.model.workspace();
  const Unsaved& at_stake = frame.model.at_stake();
  std::string names;
  for (size_t file = 0; file < workspace.file_count(); ++file) {
    if (at_stake.text && workspace.unsaved(file)) {
      names += (names.empty() ? "`" : ", `") + workspace.document(file).title() + "`";
    }
  }
  if (at_stake.inputs) {
    names += names.empty() ? "the inputs" : " and the inputs";
  }
  if (at_stake.other_pages > 0) {
    names += (names.empty() ? "" : " and ") + counted(at_stake.other_pages, "other page") +
             " of the lesson";
  }
  const std::optional<size_t> missing = workspace.missing();
  const Modal modal(ui, "Save your edits?", {500, 156});
  Rect body = modal.body();
  const Rect buttons = body.cut_bottom(ui.px(30));
  draw_prose(ui, body.min, body.width(), ui.colours.text,
             names.empty() && missing
                 ? "`" + workspace.document(*missing).title() +
                       "` is no longer on disk, so this may be its only copy."
                 : "The edits to " + names + " will be lost unless they are saved.");
  ImGui::SetCursorScreenPos(buttons.min);
  const auto offer = [&](const char* text, bool keyed, Answer answer) {
    if (button(ui, text, answer == Answer::save) || keyed) {
      frame.send(answer);
    }
    ImGui::SameLine();
  };
  offer("Save  (Enter)", pressed(ui, Key::enter), Answer::save);
  offer("Discard  (D)", pressed(ui, letter('D')), Answer::discard);
  offer("Cancel  (Esc)", modal.dismissed(), Answer::cancel);
}

FileQuestion question_for(const Model& model) {
  const std::filesystem::path shader = std::filesystem::absolute(
      model.workspace().path().empty() ? model.workspace().name() : model.workspace().path());
  const std::string folder = shader.parent_path() / "";
  switch (model.state().view.dialog) {
    case Dialog::open_shader:
      return {"Open a shader", folder, {".wgsl"}};
    case Dialog::open_lesson:
      return {"Open a lesson", folder, {".md"}};
    case Dialog::export_page:
      return {model.in_lesson() ? "Export the lesson as a page" : "Export every step as a page",
              folder + shader.stem().string() + ".html",
              {".html"},
              true};
    case Dialog::join_file:
      return {"Join a file in front of the shader", folder, {".wgsl"}};
    case Dialog::save_shader:
      return {"Save the shader", shader, {".wgsl"}, true};
    case Dialog::save_picture:
      return {"Save the picture", folder + shader.stem().string() + ".png", {".png"}, true};
    case Dialog::save_buffer:
      return {"Save the buffer's bytes", folder + model.state().view.data + ".bin", {".bin"}, true};
    default:
      return {"Load an input", folder, {}};
  }
}

}  // namespace

void Dialogs::pick_file(const Frame& frame) {
  if (!picker_.is_open()) {
    picker_.ask(question_for(frame.model));
  }
  const std::optional<std::string> path = picker_.draw(frame.ui);
  if (!picker_.is_open()) {
    frame.send(path ? Command(with(frame.view(), &View::dialog, Dialog::none)) : Answer::cancel);
  }
  if (!path) {
    return;
  }
  switch (frame.view().dialog) {
    case Dialog::open_shader:
      return frame.send(OpenShader{*path});
    case Dialog::open_lesson:
      return frame.send(OpenLesson{*path});
    case Dialog::export_page:
      return frame.send(ExportPage{*path});
    case Dialog::join_file:
      return frame.send(JoinFile{*path});
    case Dialog::save_shader:
      return frame.send(SaveShader{*path});
    case Dialog::save_picture:
      return frame.send(SavePicture{*path});
    case Dialog::save_buffer:
      return frame.send(SaveBuffer{*path});
    default:
      return frame.send(LoadInput{*path, frame.view().resource});
  }
}

void Dialogs::draw(const Frame& frame) {
  if (frame.view().dialog == Dialog::unsaved && picker_.is_open()) {
    picker_ = {};
  }
  switch (frame.view().dialog) {
    case Dialog::none:
      return;
    case Dialog::palette:
      return palette_.draw(
          frame,
          {"Commands", "A command, a step, a device or a recent file", search_palette, {680, 480}});
    case Dialog::go_to_line:
      return palette_.draw(frame, {"Go to line", "Its number", search_lines, {680, 140}});
    case Dialog::unsaved:
      return ask_about_edits(frame);
    case Dialog::outside_files:
      return ask_about_outside_files(frame);
    case Dialog::keys:
      return draw_keys_dialog(frame);
    case Dialog::add_pass:
      return palette_.draw(frame, {"Add a pass from another target",
                                   "Its name, or its target",
                                   search_foreign_passes,
                                   {860, 320}});
    default:
      return pick_file(frame);
  }
}

}  // namespace shadestep::ui
