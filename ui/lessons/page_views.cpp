#include "ui/lessons/page_views.h"

#include <fmt/core.h>

#include "ui/lessons/action_ids.h"
#include "ui/lessons/passage_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"

namespace shadestep::ui::lessons {
namespace {

void draw_choice(const Window& window, size_t index) {
  const Context& ui = window.ui;
  const LessonProgress& progress = window.get<LessonProgress>();
  const Attempt& attempt = progress.attempt();
  const Choice& choice = progress.page().choices[index];
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  const float room = width - ui.px(44);
  const float text_height = draw_phrases(ui, {}, room, 0, choice.text) + ui.px(10);
  const bool has_feedback = progress.shows_feedback(index) && !choice.feedback.empty();
  const float feedback_height =
      has_feedback ? draw_phrases(ui, {}, room, 0, choice.feedback) + ui.px(5) : 0;
  Rect box{corner, {corner.x + width, corner.y + text_height + feedback_height}};
  const Touch touched = touch(fmt::format("choice {}", index).c_str(), box);

  const bool is_chosen = attempt.has_chosen(index);
  const bool is_judged = progress.shows_feedback(index) || (attempt.revealed && choice.right);
  const ImU32 verdict = choice.right ? ui.colours.added : ui.colours.error;
  if (is_chosen) {
    fill(box, tint(verdict, 0.14F), ui.px(6));
  } else if (!attempt.revealed || touched.hovered) {
    fill(box, touched.hovered ? ui.colours.control_hovered : ui.colours.control, ui.px(6));
  }
  outline(box, is_judged ? verdict : ui.colours.border, ui.px(6));
  const Rect mark = box.cut_left(ui.px(34)).cut_top(ui.px(31));
  if (is_judged) {
    draw_icon(ui, mark, verdict, choice.right ? Icon::check : Icon::cross);
  } else {
    draw_text(ui.fonts.strong, mark, ui.colours.faint,
              std::string(1, static_cast<char>('A' + index % 26)), Align::centre);
  }
  draw_phrases(ui, {box.min.x, box.min.y + ui.px(5)}, room,
               attempt.revealed && !is_judged ? ui.colours.muted : ui.colours.text, choice.text);
  if (has_feedback) {
    draw_phrases(ui, {box.min.x, box.min.y + text_height - ui.px(2)}, room, ui.colours.muted,
                 choice.feedback);
  }
  if (touched.clicked) {
    window.send(LessonCommand(Predict{index}));
  }
}

std::string standing(const Page& page, const Marks& marks) {
  const std::string& own_pass = marks.request.submission.own_pass;
  const bool is_met = all_met(marks.goals);
  if (!own_pass.empty()) {
    return fmt::format("{} by your pass {}", is_met ? "Solved" : "Not yet solved", own_pass);
  }
  if (page.opening.page_setup.takes_own_passes) {
    return is_met ? "Solved by hand" : "Not yet. No pass of yours has run.";
  }
  return is_met ? "Solved" : "Not yet. It is checked as you type.";
}

}  // namespace

void draw_caption(const Context& ui, ImU32 colour, std::string_view text) {
  draw_text(ui.fonts.strong, next_box({ImGui::GetContentRegionAvail().x, ui.px(18)}), colour, text);
}

void short_button(const Window& window, const char* text, ActionId action, bool primary) {
  if (button(window.ui, text, primary)) {
    window.act(action);
  }
  item_tooltip(window.ui, window.hint(action));
}

void draw_findings(const Context& ui, std::string_view title, ImU32 colour,
                   const std::vector<Finding>* findings, bool goals) {
  const std::pair<Icon, ImU32> marks[] = {goals ? std::pair(Icon::check, ui.colours.added)
                                                : std::pair(Icon::chevron_right, ui.colours.muted),
                                          {Icon::cross, ui.colours.error},
                                          {Icon::warning, ui.colours.warning}};
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  Rect rest{{corner.x + ui.px(10), corner.y + ui.px(6)}, {corner.x + width - ui.px(10), FLT_MAX}};
  const Phrases heading{
      {.text = std::string(findings != nullptr ? title : "Running on the device…"),
       .strong = true}};
  rest.cut_top(draw_phrases(ui, rest.min, rest.width(), colour, heading) + ui.px(3));
  std::string_view last;
  for (const Finding& finding :
       findings != nullptr ? std::span(*findings) : std::span<const Finding>()) {
    if (!finding.text.empty() && std::exchange(last, finding.text) != finding.text) {
      Rect row = rest;
      const auto [icon, ink] = marks[static_cast<size_t>(finding.truth)];
      draw_icon(ui, row.cut_left(ui.px(16)).cut_top(ui.px(20)), ink, icon);
      row.cut_left(ui.px(7));
      rest.cut_top(draw_prose(ui, row.min, row.width(), ui.colours.text, finding.text) + ui.px(3));
    }
  }
  outline(next_box({width, rest.min.y + ui.px(5) - corner.y}), ui.colours.border, ui.px(6));
}

void draw_choices(const Window& window) {
  const Context& ui = window.ui;
  const LessonProgress& progress = window.get<LessonProgress>();
  const Page& page = progress.page();
  const size_t made = progress.attempt().choices.size();
  const size_t wanted = page.right_choices();
  draw_caption(ui, ui.colours.accent,
               wanted == 1 || made >= wanted
                   ? "Your prediction"
                   : fmt::format("Choose {}{}", wanted - made, made > 0 ? " more" : ""));
  bool has_more_feedback = false;
  for (size_t i = 0; i < page.choices.size(); ++i) {
    draw_choice(window, i);
    has_more_feedback |= !progress.attempt().has_chosen(i) && !page.choices[i].feedback.empty();
  }
  if (progress.attempt().revealed && has_more_feedback) {
    prose(ui, ui.colours.muted, "Pick another to read about it.");
  }
}

void draw_goals(const Window& window) {
  const Context& ui = window.ui;
  const LessonProgress& progress = window.get<LessonProgress>();
  const Marks* marks = progress.marks();
  if (marks == nullptr) {
    return draw_findings(ui, "", ui.colours.accent, nullptr, true);
  }
  draw_findings(ui, standing(progress.page(), *marks),
                all_met(marks->goals) ? ui.colours.added : ui.colours.accent, &marks->goals, true);
}

void draw_help_buttons(const Window& window) {
  const LessonProgress& progress = window.get<LessonProgress>();
  const Page& page = progress.page();
  const Attempt& attempt = progress.attempt();
  const bool is_met = progress.marks() != nullptr && all_met(progress.marks()->goals);
  const bool is_done = page.is_task() ? is_met : attempt.revealed;
  bool is_first = true;
  const auto add = [&](const char* text, ActionId action) {
    if (!std::exchange(is_first, false)) {
      same_line_if_room(button_width(text));
    }
    short_button(window, text, action);
  };
  if (!is_done && attempt.hints < page.hints.size()) {
    add(attempt.hints == 0 ? "Hint" : "Next hint", hint_action);
  }
  if (page.is_task() && !is_met) {
    const ActionId action = attempt.revealed ? use_solution_action : show_solution_action;
    add(action.name, action);
  }
  if (page.is_task()) {
    add("Start over", start_over_action);
  }
}

void draw_hints(const Window& window) {
  const LessonProgress& progress = window.get<LessonProgress>();
  const std::vector<Phrases>& hints = progress.page().hints;
  for (size_t i = 0; i < progress.attempt().hints; ++i) {
    Passage hint{.phrases = hints[i], .quoted = true};
    hint.phrases.insert(
        hint.phrases.begin(),
        {.text = fmt::format("Hint {} of {}. ", i + 1, hints.size()), .strong = true});
    draw_passages(window.ui, {&hint, 1});
  }
}

}  // namespace shadestep::ui::lessons
