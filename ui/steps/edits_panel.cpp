#include "ui/steps/edits_panel.h"

#include <array>

#include "ui/steps/generated_texts.h"
#include "ui/widgets/code_line.h"
#include "ui/widgets/rows.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

void draw_sign(const Context& ui, Rect& box, EditKind kind) {
  // In the order of EditKind.
  const std::array signs{std::pair("+", ui.colours.added), std::pair("−", ui.colours.removed),
                         std::pair("±", ui.colours.warning)};
  const auto& [sign, colour] = signs.at(static_cast<size_t>(kind));
  box.cut_left(ui.px(8));
  draw_text(ui.fonts.code, box.cut_left(ui.px(14)), colour, sign, Align::centre);
}

void draw_link_edits(const Window& window, Rect area, std::span<const LinkLine> edits,
                     bool selection_moved) {
  const Context& ui = window.ui;
  const Span selected = window.get<Steps>().selection().span;
  const Rows rows("link edits", area, edits.size(), ui.px(24));
  for (size_t index = rows.first(); index < rows.last(); ++index) {
    const LinkLine& edit = edits[index];
    Rect box = rows.box(index);
    shade_row(ui, box, selected != Span{} && edit.span == selected, rows.hovered() == index);
    draw_sign(ui, box, edit.kind);
    box.cut_left(ui.px(8));
    draw_path(ui.fonts.small, box.cut_left(box.width() * 0.2F), ui.colours.faint, edit.place);
    draw_text(ui.fonts.code, box.cut_left(box.width() * 0.3F), ui.colours.text, edit.code);
    draw_prose_line(ui, box.inset(ui.px(12), 0), ui.colours.muted, edit.why);
  }
  if (const auto index = rows.clicked()) {
    window.send(show_link_edit(edits[*index]));
  }
  if (const auto found = std::ranges::find(edits, selected, &LinkLine::span);
      selection_moved && found != edits.end()) {
    rows.reveal(static_cast<size_t>(found - edits.begin()));
  }
}

void draw_edit(const Context& ui, Rect box, const StepView& view, const EditLine& edit) {
  const CodeText& code = (edit.removed() ? view.before : view.after).code;
  draw_sign(ui, box, edit.edit.kind);
  draw_line_number(
      ui, box.cut_left(gutter_width(ui, view.after.line_number(view.after.code.line_count() - 1))),
      (edit.removed() ? view.before : view.after).line_number(edit.line), ui.colours.faint);
  // Reasons share a column, but a long one takes what short code can spare.
  const float usual = box.width() * 0.34F;
  const float needed = std::min(usual, code_cell(ui).x * static_cast<float>(edit.text.size() + 1));
  const float spare = box.width() - text_width(ui.fonts.text, edit.edit.why) - ui.px(24);
  draw_code_excerpt(ui, box.cut_left(std::round(std::clamp(spare, needed, usual))), code,
                    edit.text);
  draw_prose_line(ui, box.inset(ui.px(12), 0), ui.colours.muted, edit.edit.why);
}

void draw_forced_edit(const Context& ui, Rect box, const GeneratedTexts& texts,
                      SelectForcedEdit row) {
  const OutputText& written = *texts.at(row.side).text;
  const ForcedEdit& edit = texts.edit(row);
  box.cut_left(ui.px(8));
  if (texts.at(TextSide::beside).text != nullptr) {
    draw_text(ui.fonts.small, box.cut_left(ui.px(44)), ui.colours.faint, written.request.step.name);
  }
  draw_line_number(ui, box.cut_left(gutter_width(ui, written.code.line_count())),
                   edit.lines.front() + 1, ui.colours.faint);
  draw_text(ui.fonts.text, box.cut_left(ui.px(92)), ui.colours.text, edit.topic);
  draw_prose_line(ui, box.inset(ui.px(6), 0), ui.colours.muted, edit.why);
}

void draw_forced_edits(const Window& window, Rect area, bool selection_moved) {
  const GeneratedTexts& texts = window.get<GeneratedTexts>();
  const std::span<const SelectForcedEdit> all = texts.rows();
  const auto is_lit = [&](SelectForcedEdit row) { return texts.is_lit(row); };
  const Rows rows("forced edits", area, all.size(), window.ui.px(24));
  for (size_t index = rows.first(); index < rows.last(); ++index) {
    shade_row(window.ui, rows.box(index), is_lit(all[index]), rows.hovered() == index);
    draw_forced_edit(window.ui, rows.box(index), texts, all[index]);
  }
  if (const auto index = rows.clicked()) {
    window.send(all[*index]);
  }
  if (const auto lit = selection_moved ? std::ranges::find_if(all, is_lit) : all.end();
      lit != all.end()) {
    rows.reveal(static_cast<size_t>(lit - all.begin()));
  }
}

}  // namespace

void EditsPanel::draw(const Window& window, Rect area, Rect /*tools*/) {
  if (const std::span<const LinkLine> edits = window.get<Steps>().link_edits(); !edits.empty()) {
    return draw_link_edits(window, area, edits,
                           selection_.changed(window.get<Steps>().selection().serial));
  }
  if (!listed_forced_edits(window.model).empty()) {
    return draw_forced_edits(
        window, area, lights_.changed(window.get<GeneratedTexts>().at(TextSide::own).serial));
  }
  const std::span<const EditLine> edits = window.get<Steps>().edits();
  if (const Steps& steps = window.get<Steps>();
      steps.lowered() != nullptr && steps.current().group == StepGroup::machine) {
    return empty_state(window.ui, area, "A driver does not list its edits",
                       "The Cost tab has what each of the steps above adds to its code.");
  }
  if (edits.empty()) {
    empty_state(
        window.ui, area, "No edits at this step",
        "Each change that a pass makes, or a language forces, is listed here with its reason.");
    return;
  }
  const Node selected = window.get<Steps>().selection().node;
  const Rows rows("edits", area, edits.size(), window.ui.px(24));
  for (size_t index = rows.first(); index < rows.last(); ++index) {
    shade_row(window.ui, rows.box(index), edits[index].node() == selected, rows.hovered() == index);
    draw_edit(window.ui, rows.box(index), *window.get<Steps>().diff_view(), edits[index]);
  }
  if (const auto index = rows.clicked()) {
    window.send(Select{edits[*index].node()});
  }
  if (selection_.changed(window.get<Steps>().selection().serial)) {
    if (const auto found = std::ranges::find(edits, selected, &EditLine::node);
        found != edits.end()) {
      rows.reveal(static_cast<size_t>(found - edits.begin()));
    }
  }
}

}  // namespace shadestep::ui
