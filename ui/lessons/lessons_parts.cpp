// The lesson's pane and actions.

#include "ui/lessons/action_ids.h"
#include "ui/lessons/lesson_pane.h"
#include "ui/lessons/lesson_progress.h"
#include "ui/lessons/scripts.h"

namespace shadestep::ui {
namespace {

Command next_page(const Model& model) {
  const lessons::LessonProgress& progress = model.get<lessons::LessonProgress>();
  if (progress.lesson() == nullptr || progress.page_index() + 1 < progress.lesson()->pages.size()) {
    return LessonCommand(TurnPage{progress.page_index() + 1});
  }
  const std::optional<std::string> next = lessons::next_lesson(progress.name());
  return next ? Command(OpenLesson{*next}) : LessonCommand(CloseLesson{});
}

Command previous_page(const Model& model) {
  return LessonCommand(
      TurnPage{std::max<size_t>(model.get<lessons::LessonProgress>().page_index(), 1) - 1});
}

Command same_page(const Model& model) {
  return LessonCommand(TurnPage{model.get<lessons::LessonProgress>().page_index()});
}

Command read_again(const Model& model) {
  return model.get<lessons::LessonProgress>().is_open()
             ? OpenLesson{model.get<lessons::LessonProgress>().name()}
             : same_page(model);
}

Command ask_to_forget(const Model& model) {
  const lessons::Lesson* lesson = model.get<lessons::LessonProgress>().lesson();
  if (lesson == nullptr) {
    return Announce{"No lesson is open"};
  }
  return ShowDialog{ButtonDialog{
      .title = "Forget your progress?",
      .text = "Your predictions and your edits on every page of \"" + lesson->title +
              "\" will be gone, and it starts again.",
      .buttons = {{"Keep them  (Esc)", Key::escape, ShowDialog{}},
                  {"Forget them  (F)", letter('F'), LessonCommand(ForgetProgress{})}}}};
}

template <int screens>
Command scroll_page(const Model& model) {
  return assign(&lessons::LessonProgress::scrolls,
                model.get<lessons::LessonProgress>().scrolls + screens);
}

Action page_key(std::string name, char key, const LessonCommand& command) {
  return always(std::move(name), shifted(alt(key)), command);
}

}  // namespace

void add_lessons(Registry& registry) {
  registry.add_feature<lessons::LessonProgress>();
  registry.add(PaneKind{.id = {Dock::guide, "Lesson"}, .make = make_pane<LessonPane>});
  registry.add_actions(Menu::lessons, 100,
                       {always("Open a lesson…", ctrl('L'),
                               ask_to_open("Open a lesson", {".md"}, with_path<OpenLesson>))});
  // These have their buttons in the lesson's pane, and are in no menu.
  registry.add_actions(
      Menu::in_lesson, 0,
      {{next_page_action.name, {.key = Key::page_down, .ctrl = true}, next_page},
       {previous_page_action.name, {.key = Key::page_up, .ctrl = true}, previous_page},
       {scroll_on_action.name, shifted({.key = Key::page_down, .ctrl = true}), scroll_page<1>},
       {"Scroll the page back", shifted({.key = Key::page_up, .ctrl = true}), scroll_page<-1>},
       page_key("Predict A", 'A', Predict{0}),
       page_key("Predict B", 'B', Predict{1}),
       page_key("Predict C", 'C', Predict{2}),
       page_key("Predict D", 'E', Predict{3}),
       page_key(hint_action.name, 'T', AskForHint{}),
       {enlarge_goal_action.name, shifted(alt('Y')), lessons::enlarge_goal},
       {save_script_action.name, shifted(alt('W')), lessons::save_last_script},
       page_key(show_solution_action.name, 'H', ShowSolution{}),
       page_key(use_solution_action.name, 'U', ApplySolution{}),
       page_key(start_over_action.name, 'O', StartOver{}),
       {forget_progress_action.name, shifted(alt('X')), ask_to_forget},
       {same_page_action.name, shifted(alt('P')), same_page},
       {read_again_action.name, shifted(alt('R')), read_again},
       page_key(close_lesson_action.name, 'Q', CloseLesson{})});
}

}  // namespace shadestep::ui
