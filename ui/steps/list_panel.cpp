#include "ui/steps/list_panel.h"

#include <array>

#include "ui/shell/actions.h"
#include "ui/widgets/code_line.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/rows.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

std::span<const EditLine> edits_of(const Model& model) {
  const bool has_edits = model.lowered() != nullptr && model.stop().applies_pass();
  return has_edits ? std::span(model.step_view()->edits) : std::span<const EditLine>();
}

void shade_row(const Context& ui, Rect box, bool selected, bool hovered) {
  if (selected || hovered) {
    fill(box, selected ? tint(ui.colours.selection, 0.7F) : ui.colours.hover);
  }
}

void draw_edit(const Context& ui, Rect box, const StepView& view, const EditLine& edit) {
  // In the order of EditKind.
  const std::array signs{std::pair("+", ui.colours.added), std::pair("−", ui.colours.removed),
                         std::pair("±", ui.colours.warning)};
  const auto& [sign, colour] = signs.at(static_cast<size_t>(edit.edit.kind));
  const CodeText& code = (edit.removed() ? view.before : view.after).code;
  box.cut_left(ui.px(8));
  draw_text(ui.fonts.code, box.cut_left(ui.px(14)), colour, sign, Align::centre);
  draw_line_number(ui, box.cut_left(gutter_width(ui, view.after.code.line_count())), edit.line + 1,
                   ui.colours.faint);
  // Reasons share a column, but a long one takes what short code can spare.
  const float usual = box.width() * 0.34F;
  const float needed = std::min(usual, code_cell(ui).x * static_cast<float>(edit.text.size() + 1));
  const float spare = box.width() - text_width(ui.fonts.text, edit.edit.why) - ui.px(24);
  draw_code_excerpt(ui, box.cut_left(std::round(std::clamp(spare, needed, usual))), code,
                    edit.text);
  draw_prose_line(ui, box.inset(ui.px(12), 0), ui.colours.muted, edit.edit.why);
}

// In a box of more than one line, the message wraps.
void draw_problem(const Context& ui, Rect whole, const Problem& problem) {
  Rect box = whole.cut_top(ui.px(24));
  const auto [icon, colour] = severity_mark(ui.colours, problem.severity);
  box.cut_left(ui.px(problem.is_label ? 26 : 6));
  draw_icon(ui, box.cut_left(ui.px(28)), problem.is_label ? ui.colours.faint : colour,
            problem.is_label ? Icon::chevron_right : icon);
  box.cut_right(ui.px(10));
  box.cut_right(draw_text(ui.fonts.small, Rect(box).cut_right(box.width() * 0.3F), ui.colours.muted,
                          problem.place, Align::right) +
                ui.px(12));
  const ImU32 ink = problem.is_label ? ui.colours.muted : ui.colours.text;
  if (whole.height() > ui.px(12)) {
    draw_prose(ui, {box.min.x, box.centre().y - line_height(ui) / 2}, box.width(), ink,
               problem.message);
  } else {
    draw_prose_line(ui, box, ink, problem.message);
  }
}

Tab problems_tab(const Frame& frame) {
  const size_t errors = count_problems(frame.model.problems(), Severity::error);
  const size_t all = errors + count_problems(frame.model.problems(), Severity::warning);
  return {"Problems", hint_for("Problems"), all == 0 ? "" : std::to_string(all),
          errors > 0 ? frame.ui.colours.error : frame.ui.colours.warning};
}

}  // namespace

void ListPanel::draw_edits(const Frame& frame, Rect area) {
  const std::span<const EditLine> edits = edits_of(frame.model);
  if (edits.empty()) {
    empty_state(frame.ui, area, "No edits at this step",
                "Each change that a pass makes is listed here, with its reason.");
    return;
  }
  const Node selected = frame.model.selection().node;
  const Rows rows("edits", area, edits.size(), frame.ui.px(24));
  for (size_t index = rows.first(); index < rows.last(); ++index) {
    shade_row(frame.ui, rows.box(index), edits[index].node() == selected, rows.hovered() == index);
    draw_edit(frame.ui, rows.box(index), *frame.model.step_view(), edits[index]);
  }
  if (const auto index = rows.clicked()) {
    frame.send(Select{edits[*index].node()});
  }
  if (selection_.changed(frame.model.selection().serial)) {
    if (const auto found = std::ranges::find(edits, selected, &EditLine::node);
        found != edits.end()) {
      rows.reveal(static_cast<size_t>(found - edits.begin()));
    }
  }
}

void ListPanel::draw_problems(const Frame& frame, Rect area) {
  const std::vector<Problem>& problems = frame.model.problems();
  if (problems.empty()) {
    empty_state(frame.ui, area, "No problems",
                "Errors and warnings from the checker, the passes and the device go here.");
    return;
  }
  const std::optional<size_t> shown = frame.model.shown_problem();
  // A lone problem has the pane to itself.
  const float height = std::max(problems.size() == 1 ? area.height() - 1 : 0, frame.ui.px(24));
  const Rows rows("problems", area, problems.size(), height);
  for (size_t index = rows.first(); index < rows.last(); ++index) {
    shade_row(frame.ui, rows.box(index), shown == index, rows.hovered() == index);
    draw_problem(frame.ui, rows.box(index), problems[index]);
  }
  if (const auto index = rows.clicked()) {
    frame.send(ShowProblem{*index});
  }
  if (problem_.changed(shown) && shown) {
    rows.reveal(*shown);
  }
}

void ListPanel::draw(const Frame& frame, Rect area) {
  const size_t edits = edits_of(frame.model).size();
  const std::array tabs{Tab{"Edits", hint_for("Edits"), edits == 0 ? "" : std::to_string(edits),
                            frame.ui.colours.muted},
                        problems_tab(frame), verify_tab(frame)};
  const TabBar bar = tab_bar(frame.ui, area, tabs, static_cast<size_t>(frame.view().list));
  if (bar.clicked) {
    frame.show(&View::list, static_cast<ListTab>(*bar.clicked));
  }
  area.cut_top(frame.ui.px(3));
  if (frame.view().list == ListTab::edits) {
    draw_edits(frame, area);
  } else if (frame.view().list == ListTab::verify) {
    if (!explain_held_run(frame, area)) {
      verify_.draw(frame, area, bar.spare);
    }
  } else {
    draw_problems(frame, area);
  }
}

}  // namespace shadestep::ui
