// The lesson's pane and actions.

#include "ui/lessons/action_ids.h"
#include "ui/lessons/lesson_pane.h"
#include "ui/lessons/lesson_progress.h"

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
       page_key("Predict A", 'A', Predict{0}),
       page_key("Predict B", 'B', Predict{1}),
       page_key("Predict C", 'C', Predict{2}),
       page_key(show_solution_action.name, 'H', ShowSolution{}),
       page_key(use_solution_action.name, 'U', ApplySolution{}),
       page_key(start_over_action.name, 'O', StartOver{}),
       {same_page_action.name, shifted(alt('P')), same_page},
       {read_again_action.name, shifted(alt('R')), read_again},
       page_key(close_lesson_action.name, 'Q', CloseLesson{})});
}

}  // namespace shadestep::ui
