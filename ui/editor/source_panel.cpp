#include "ui/editor/source_panel.h"

#include <fmt/core.h>

#include "ui/editor/problems.h"
#include "ui/steps/steps.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

// A tab for each file, where several are joined.
void draw_files(const Frame& frame, Rect& area) {
  const Workspace& workspace = frame.get<Files>().workspace;
  std::vector<Tab> tabs;
  for (size_t file = 0; file < workspace.file_count(); ++file) {
    const Document& document = workspace.document(file);
    tabs.push_back({document.title(), document.path(), workspace.unsaved(file) ? "edited" : "",
                    frame.ui.colours.warning});
  }
  ImGui::PushID("files");
  TabBar bar = tab_bar(frame.ui, area, tabs, workspace.current());
  if (bar.clicked) {
    frame.send(ShowFile{*bar.clicked});
  }
  if (workspace.current() + 1 < workspace.file_count() &&
      icon_button(frame.ui, bar.spare.cut_right(frame.ui.px(26)), Icon::cross,
                  "Take this file out of the shader")) {
    frame.send(JoinFile{workspace.document().path(), false});
  }
  ImGui::PopID();
}

void draw_conflict(const Frame& frame, Rect& area, const Document& document) {
  const Context& ui = frame.ui;
  const std::string question =
      fmt::format("`{}` has changed on disk, and has unsaved edits here.", document.title());
  const float width = area.width() - ui.px(24);
  const Rect box = area.cut_top(draw_prose(ui, {}, width, 0, question) + ui.px(52));
  fill(box, tint(ui.colours.warning, 0.14F));
  const Pane pane("conflict", box, true, ImGuiWindowFlags_NoScrollbar);
  prose(ui, ui.colours.text, question, width);
  for (const char* answer : {"Keep your edits", "Load the one on disk"}) {
    action_button(frame, answer);
    ImGui::SameLine();
  }
}

Annotations annotate(const Model& model) {
  const Workspace& workspace = model.get<Files>().workspace;
  Annotations annotations{.base = workspace.source()->files()[workspace.current()].span.begin};
  if (const CheckedText* text = model.get<Steps>().checked()) {
    annotations.diagnostics = text->checked.diagnostics;
    annotations.selected = model.get<Steps>().selection().span;
    for (const Problem& link : model.get<Problems>().shown_chain()) {
      if (link.span != Span{}) {
        annotations.links.push_back({link.span, link.message});
      }
    }
    annotations.look_up = [text](uint32_t offset) {
      return look_up(*text->source, text->checked.program, offset);
    };
  }
  return annotations;
}

void draw_caret_place(const Frame& frame, Rect tools) {
  const TextBuffer& buffer = frame.get<Files>().workspace.document().buffer();
  const uint32_t line = buffer.code().line_of(buffer.caret().head);
  const Span span = buffer.code().line(line);
  const uint32_t column = column_of(buffer.code().text(span), buffer.caret().head - span.begin);
  draw_text(frame.ui.fonts.small, tools.inset(frame.ui.px(6), 0), frame.ui.colours.faint,
            fmt::format("{}:{}", line + 1, column + 1), Align::right);
}

}  // namespace

void SourcePanel::draw(const Frame& frame, Rect area, Rect tools) {
  const Model& model = frame.model;
  const Workspace& workspace = model.get<Files>().workspace;
  const TextBuffer& buffer = workspace.document().buffer();
  draw_caret_place(frame, tools);
  if (workspace.file_count() > 1) {
    draw_files(frame, area);
  }
  if (const std::optional<size_t> file = workspace.conflict()) {
    draw_conflict(frame, area, workspace.document(*file));
  }
  if (file_.changed({workspace.shader(), workspace.current()})) {
    editor_.reveal(buffer.caret().head);
  }
  // What was selected in another pane comes into view, and takes the caret with it.
  const Span selected = model.get<Steps>().selection().span;
  const bool pointing = area.contains(ImGui::GetMousePos()) && ImGui::IsAnyMouseDown();
  if (selection_.changed(model.get<Steps>().selection().serial) && selected != Span{} &&
      !pointing) {
    frame.send(ShowSource{Span{selected.begin, selected.begin}});
    frame.send(assign(&Model::typing, frame.model.typing));
  }

  area.cut_top(frame.ui.px(4));
  if (buffer.text().empty()) {
    empty_state(frame.ui, area, "This file is empty",
                "Click here to type or paste a shader. Ctrl+N gives one to start from.");
  }
  const EditorEvents events =
      editor_.draw(frame.ui, area, buffer, annotate(model), frame.model.typing);
  for (const TextEdit& edit : events.edits) {
    frame.send(EditText{edit});
  }
  if (events.definition) {
    frame.send(ShowSource{events.definition});
  }
  if (events.pointed) {
    const bool linked = model.get<Steps>().lowered() != nullptr &&
                        model.get<Steps>().lowered()->text.get() == model.get<Steps>().checked();
    frame.send(ShowSource{});
    frame.send(Select{
        linked ? source_node_at(model.get<Steps>().checked()->checked.program, *events.pointed)
               : Node()});
  } else if (events.left) {
    frame.send(assign(&Model::typing, false));
  }
}

}  // namespace shadestep::ui
