#include "ui/editor/problems_panel.h"

#include <algorithm>
#include <cmath>

#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/reflow.h"
#include "ui/widgets/rows.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

constexpr float problem_line = 24;
constexpr size_t most_wrapped = 200;
constexpr std::string_view guess_badge = "guess";

// In a narrow pane the place and the badge have a line of their own, after the message.
bool has_last_line(const Context& ui, float width, const Problem& problem) {
  return (problem.rests_on_guess || !problem.place.empty()) &&
         text_width(ui.fonts.small, problem.place) + ui.px(problem.rests_on_guess ? 60 : 0) >
             width * 0.3F;
}

// The parts of a problem. `message` is its first line, and `wraps` says whether more follow.
struct ProblemBoxes {
  Rect icon, place, badge, message;
  bool wraps = false;

  ProblemBoxes(const Context& ui, Rect whole, const Problem& problem, bool with_last_line) {
    whole.cut_left(ui.px(problem.is_label ? 26 : 6));
    whole.cut_right(ui.px(10));
    Rect last = whole.cut_bottom(with_last_line ? ui.px(problem_line) : 0);
    message = whole.cut_top(ui.px(problem_line));
    wraps = whole.height() > ui.px(12);
    icon = message.cut_left(ui.px(28));
    Rect& line = with_last_line ? last : message;
    place = line.cut_right(
        std::min(line.width(), text_width(ui.fonts.small, problem.place) + ui.px(1)));
    line.cut_right(ui.px(12));
    badge = line.cut_right(problem.rests_on_guess ? badge_width(ui, guess_badge) : 0);
    line.cut_right(ui.px(problem.rests_on_guess ? 6 : 0));
  }
};

void draw_problem(const Context& ui, Rect whole, const Problem& problem, bool with_last_line) {
  const ProblemBoxes boxes(ui, whole, problem, with_last_line);
  const auto [icon, colour] = severity_mark(ui.colours, problem.severity);
  draw_icon(ui, boxes.icon, problem.is_label ? ui.colours.faint : colour,
            problem.is_label ? Icon::chevron_right : icon);
  draw_text(ui.fonts.small, boxes.place, ui.colours.muted, problem.place, Align::right);
  if (problem.rests_on_guess) {
    draw_badge(ui, boxes.badge, ui.colours.muted, guess_badge);
  }
  Rect box = boxes.message;
  if (!problem.file_to_join.empty()) {
    const std::string_view offer = "Click to join it in front (Alt+J)";
    const float said = text_width(ui.fonts.code, problem.message);
    Rect rest = box;
    rest.cut_left(std::min(said, std::max(box.width() - badge_width(ui, offer), 0.0F)));
    box.max.x = rest.min.x;
    draw_badge(ui, rest.cut_left(badge_width(ui, offer)), ui.colours.accent, offer);
  }
  const ImU32 ink = problem.is_label ? ui.colours.muted : ui.colours.text;
  if (boxes.wraps) {
    draw_prose(ui, {box.min.x, box.centre().y - line_height(ui) / 2}, box.width(), ink,
               problem.message);
  } else {
    draw_prose_line(ui, box, ink, problem.message);
  }
}

}  // namespace

// A message takes the lines that it needs. Of a flood of errors, only the first do.
void ProblemsPanel::lay_out(const Context& ui, const Problems& problems, float width) {
  if (!laid_out_for_.changed({problems.serial(), width, ui.px(problem_line)})) {
    return;
  }
  const float line = ui.px(problem_line);
  const Rect box{{}, {width - ImGui::GetStyle().ScrollbarSize, 2 * line}};
  first_lines_ = {0};
  for (const Problem& problem : problems.list()) {
    const bool with_last_line = has_last_line(ui, width, problem);
    const float height =
        first_lines_.size() <= most_wrapped || first_lines_.size() > problems.first_hazard_row()
            ? draw_prose(ui, {}, ProblemBoxes(ui, box, problem, with_last_line).message.width(), 0,
                         problem.message)
            : 0;
    first_lines_.push_back(first_lines_.back() + (with_last_line ? 1 : 0) +
                           static_cast<size_t>(std::max(std::ceil(height / line), 1.0F)));
  }
}

void ProblemsPanel::draw(const Window& window, Rect area, Rect tools) {
  const std::vector<Problem>& problems = window.get<Problems>().list();
  draw_beside_or_below(window.ui, tools.inset(window.ui.px(10), 0), area, window.ui.colours.muted,
                       window.get<Problems>().hazard_status(), Align::right);
  if (problems.empty()) {
    empty_state(
        window.ui, area, "No problems",
        "Errors, warnings and hazards from the checker, the passes and the device go here.");
    return;
  }
  lay_out(window.ui, window.get<Problems>(), area.width());
  const std::optional<size_t> shown = window.get<Problems>().shown();
  // A lone problem has the pane to itself.
  const float height =
      std::max(first_lines_.back() == 1 ? area.height() - 1 : 0, window.ui.px(problem_line));
  const Rows rows("problems", area, first_lines_.back(), height);
  const auto problem_at = [&](size_t line) {
    return static_cast<size_t>(std::ranges::upper_bound(first_lines_, line) - first_lines_.begin() -
                               1);
  };
  for (size_t index = problem_at(rows.first()); first_lines_[index] < rows.last(); ++index) {
    const Rect box{rows.box(first_lines_[index]).min, rows.box(first_lines_[index + 1] - 1).max};
    shade_row(window.ui, box, shown == index,
              rows.hovered() && problem_at(*rows.hovered()) == index);
    draw_problem(window.ui, box, problems[index],
                 has_last_line(window.ui, area.width(), problems[index]));
  }
  if (const auto line = rows.clicked()) {
    const size_t index = problem_at(*line);
    const std::string& file = problems[index].file_to_join;
    window.send(file.empty() ? problems[index].follow.value_or(ShowProblem{index})
                             : Command(JoinFile{file}));
  }
  if (problem_.changed(shown) && shown && *shown < problems.size()) {
    rows.reveal(first_lines_[*shown], first_lines_[*shown + 1] - first_lines_[*shown] - 1);
  }
}

}  // namespace shadestep::ui
