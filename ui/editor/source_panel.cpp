#include "ui/editor/source_panel.h"

#include <fmt/core.h>

#include "compiler/link/link.h"
#include "ui/editor/file_tabs.h"
#include "ui/editor/lookups.h"
#include "ui/editor/problems.h"
#include "ui/editor/renames.h"
#include "ui/editor/suggestions.h"
#include "ui/files/action_ids.h"
#include "ui/steps/steps.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

void draw_conflict(const Window& window, Rect& area, const Document& document) {
  const Context& ui = window.ui;
  const std::string question =
      fmt::format("`{}` has changed on disk, and has unsaved edits here.", document.title());
  const float width = area.width() - ui.px(24);
  const Rect box = area.cut_top(draw_prose(ui, {}, width, 0, question) + ui.px(52));
  fill(box, tint(ui.colours.warning, 0.14F));
  const Pane pane("conflict", box, true, ImGuiWindowFlags_NoScrollbar);
  prose(ui, ui.colours.text, question, width);
  for (const ActionId answer : {keep_edits_action, load_from_disk_action}) {
    action_button(window, answer);
    ImGui::SameLine();
  }
}

// The first of the stages' texts that the file on show is part of.
struct FileInLink {
  std::shared_ptr<const Linked> link;  // None if it is not used, or not yet linked as it is now.
  Span span;
};

FileInLink find_shown_file(const Model& model) {
  const Workspace& workspace = model.get<Files>().workspace;
  if (model.get<Steps>().checked() == nullptr) {
    return {};
  }
  for (const auto& link : model.get<Steps>().compiled().links) {
    for (const Source::File& file : link->source->files()) {
      if (file.name == workspace.link_name(workspace.current())) {
        return {link, file.span};
      }
    }
  }
  return {};
}

// Where there are hazards, `underlined` holds them and the checker's warnings.
Annotations annotate(const Model& model, const FileInLink& file,
                     std::vector<Diagnostic>& underlined) {
  if (!file.link) {
    return {};
  }
  const Steps& steps = model.get<Steps>();
  const Linked& link = *file.link;
  // Selections and problems name a link only if it is another stage's.
  const std::shared_ptr<const Linked> other_link =
      file.link == steps.checked()->linked ? nullptr : file.link;
  Annotations annotations{.base = file.span.begin, .diagnostics = link.checked.diagnostics};
  if (steps.selection().link == other_link) {
    annotations.selected = steps.selection().span;
  }
  for (const Problem& problem : model.get<Problems>().shown_chain()) {
    if (problem.span != Span{} && problem.link == other_link) {
      annotations.links.push_back({problem.span, problem.message});
    }
  }
  underlined.clear();
  for (const Problem& problem : model.get<Problems>().list()) {
    if (problem.follow && problem.span != Span{} && problem.link == other_link) {
      underlined.push_back({problem.severity, problem.span, problem.message, {{{}, problem.hint}}});
    }
  }
  if (!underlined.empty()) {
    std::ranges::copy(link.checked.diagnostics, std::back_inserter(underlined));
    annotations.diagnostics = underlined;
  }
  for (const LinkEdit& edit : link.edits) {
    if (edit.kind == LinkEdit::Kind::dropped && file.span.contains(edit.span.begin)) {
      annotations.inactive.push_back({edit.span, edit.reason});
    }
  }
  annotations.look_up = [&model, &file](uint32_t offset) {
    return model.get<Lookups>().at(file.link, offset);
  };
  return annotations;
}

void draw_caret_place(const Window& window, Rect tools) {
  const TextBuffer& buffer = window.get<Files>().workspace.document().buffer();
  const uint32_t line = buffer.code().line_of(buffer.caret().head);
  const Span span = buffer.code().line(line);
  const uint32_t column = column_of(buffer.code().text(span), buffer.caret().head - span.begin);
  draw_text(window.ui.fonts.small, tools.inset(window.ui.px(6), 0), window.ui.colours.faint,
            fmt::format("{}:{}", line + 1, column + 1), Align::right);
}

}  // namespace

void SourcePanel::draw(const Window& window, Rect area, Rect tools) {
  const Model& model = window.model;
  const Workspace& workspace = model.get<Files>().workspace;
  const TextBuffer& buffer = workspace.document().buffer();
  draw_caret_place(window, tools);
  draw_file_tabs(window, area);
  draw_string_chooser(window, area);
  if (const std::optional<size_t> file = workspace.conflict()) {
    draw_conflict(window, area, workspace.document(*file));
  }
  if (file_.changed({workspace.shader(), workspace.link_name(workspace.current())})) {
    editor_.reveal(buffer.caret().head);
  }
  // What was selected in another pane comes into view, and takes the caret with it.
  const Span selected = model.get<Steps>().selection().span;
  const bool pointing = area.contains(ImGui::GetMousePos()) && ImGui::IsAnyMouseDown();
  if (selection_.changed(model.get<Steps>().selection().serial) && selected != Span{} &&
      !pointing) {
    window.send(ShowSource{.span = Span{selected.begin, selected.begin},
                           .link = model.get<Steps>().selection().link,
                           .takes_keyboard = false});
  }

  area.cut_top(window.ui.px(4));
  if (buffer.text().empty()) {
    empty_state(window.ui, area, "This file is empty",
                "Click here to type or paste a shader. Ctrl+N gives one to start from.");
  }
  const FileInLink file = find_shown_file(model);
  Annotations annotations = annotate(model, file, underlined_);
  for (const EditorMargin& margin : window.registry.all<EditorMargin>()) {
    // A narrow editor keeps its room for the code.
    if (area.width() >= window.ui.px(400)) {
      annotations.margin = margin.make(window);
    }
  }
  const bool is_renaming = model.get<Renames>().is_open();
  if (is_renaming) {
    popups_.read_keys(window);
  }
  const EditorEvents events =
      editor_.draw(window.ui, area, buffer, annotations, window.typing() && !is_renaming);
  if (events.caret || is_renaming) {
    popups_.draw(window, events.view,
                 events.caret.value_or(Rect{events.view.min, events.view.min}));
  }
  for (const TextEdit& edit : events.edits) {
    window.send(EditSource{edit});
  }
  if (events.definition) {
    window.send(ShowSource{events.definition, file.link});
  }
  if (events.pointed) {
    const bool linked = file.link && model.get<Steps>().lowered() != nullptr &&
                        model.get<Steps>().lowered()->text.get() == model.get<Steps>().checked();
    window.send(in_order({CloseRename{}, ShowSource{}}));
    window.send(
        Select{linked ? source_node_at(file.link->checked.program, *events.pointed) : Node()});
  } else if (events.left) {
    window.send(EscapeFromSource{});
  }
}

}  // namespace shadestep::ui
