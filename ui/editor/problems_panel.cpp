#include "ui/editor/problems_panel.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/rows.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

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
  if (!problem.file_to_join.empty()) {
    const std::string_view offer = "Click to join it in front (Alt+J)";
    const float said = text_width(ui.fonts.code, problem.message);
    Rect rest = box;
    rest.cut_left(std::min(said, std::max(box.width() - badge_width(ui, offer), 0.0F)));
    box.max.x = rest.min.x;
    draw_badge(ui, rest.cut_left(badge_width(ui, offer)), ui.colours.accent, offer);
  }
  const ImU32 ink = problem.is_label ? ui.colours.muted : ui.colours.text;
  if (whole.height() > ui.px(12)) {
    draw_prose(ui, {box.min.x, box.centre().y - line_height(ui) / 2}, box.width(), ink,
               problem.message);
  } else {
    draw_prose_line(ui, box, ink, problem.message);
  }
}

}  // namespace

void ProblemsPanel::draw(const Window& window, Rect area, Rect /*tools*/) {
  const std::vector<Problem>& problems = window.get<Problems>().list();
  if (problems.empty()) {
    empty_state(window.ui, area, "No problems",
                "Errors and warnings from the checker, the passes and the device go here.");
    return;
  }
  const std::optional<size_t> shown = window.get<Problems>().shown();
  // A lone problem has the pane to itself.
  const float height = std::max(problems.size() == 1 ? area.height() - 1 : 0, window.ui.px(24));
  const Rows rows("problems", area, problems.size(), height);
  for (size_t index = rows.first(); index < rows.last(); ++index) {
    shade_row(window.ui, rows.box(index), shown == index, rows.hovered() == index);
    draw_problem(window.ui, rows.box(index), problems[index]);
  }
  if (const auto index = rows.clicked()) {
    const std::string& file = problems[*index].file_to_join;
    window.send(file.empty() ? Command(ShowProblem{*index}) : Command(JoinFile{file}));
  }
  if (problem_.changed(shown) && shown) {
    rows.reveal(*shown);
  }
}

}  // namespace shadestep::ui
