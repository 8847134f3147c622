#include "ui/lessons/lesson_actions.h"

#include "ui/gallery/gallery.h"
#include "ui/lessons/classroom.h"

namespace shadestep::ui {
namespace {

using CommandFor = std::function<Command(const Model&)>;

constexpr Chord alt_shift(char key) { return {.key = letter(key), .shift = true, .alt = true}; }

CommandFor sends(const Command& command) {
  return [command](const Model&) { return command; };
}

Command next_page(const Model& model) {
  const lessons::Classroom& classroom = model.classroom();
  if (!model.in_lesson() || classroom.page_index() + 1 < classroom.lesson()->pages.size()) {
    return LessonCommand(TurnPage{classroom.page_index() + 1});
  }
  const std::optional<std::string> next = lessons::next_lesson(classroom.name());
  return next ? Command(OpenLesson{*next}) : LessonCommand(CloseLesson{});
}

Command previous_page(const Model& model) {
  return LessonCommand(TurnPage{std::max<size_t>(model.classroom().page_index(), 1) - 1});
}

Command same_page(const Model& model) {
  return LessonCommand(TurnPage{model.classroom().page_index()});
}

Command read_again(const Model& model) {
  return model.classroom().is_open() ? OpenLesson{model.classroom().name()} : same_page(model);
}

Command choose_file(const Model& model) {
  return with(model.state().view, &View::dialog, Dialog::open_lesson);
}

}  // namespace

std::vector<Action> lessons_menu() {
  std::vector<Action> actions;
  for (const GalleryItem& lesson : items_on(Shelf::lessons)) {
    const Chord chord{.key = letter(static_cast<char>('1' + actions.size())), .shift = true};
    actions.push_back({"Lessons", lesson.title, chord, sends(lesson.open)});
  }
  actions.push_back({.menu = "Lessons",
                     .name = "Open a lesson…",
                     .chord = {.key = letter('L'), .ctrl = true},
                     .command = choose_file,
                     .starts_group = true});
  // The rest have their buttons in the lesson's pane, and are in no menu.
  const auto add = [&](std::string name, Chord chord, CommandFor command) {
    actions.push_back({"In a lesson", std::move(name), chord, std::move(command)});
  };
  add("Next page", {.key = Key::page_down, .ctrl = true}, next_page);
  add("Previous page", {.key = Key::page_up, .ctrl = true}, previous_page);
  for (const char choice : {'A', 'B', 'C'}) {
    add(std::string("Predict ") + choice, alt_shift(choice),
        sends(LessonCommand(Predict{static_cast<size_t>(choice - 'A')})));
  }
  add("Show the solution", alt_shift('H'), sends(LessonCommand(ShowSolution{})));
  add("Use the solution", alt_shift('U'), sends(LessonCommand(ApplySolution{})));
  add("Start this page over", alt_shift('O'), sends(LessonCommand(StartOver{})));
  add("Set the window up for this page again", alt_shift('P'), same_page);
  add("Read the lesson again", alt_shift('R'), read_again);
  add("Close the lesson", alt_shift('Q'), sends(LessonCommand(CloseLesson{})));
  return actions;
}

}  // namespace shadestep::ui
