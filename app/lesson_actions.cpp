#include "app/lesson_actions.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "app/flag_values.h"
#include "app/output.h"
#include "app/overwriting.h"
#include "app/report.h"
#include "app/scene_flags.h"
#include "app/sharing.h"
#include "ui/handout/handout.h"
#include "ui/lessons/lesson_progress.h"
#include "ui/shell/window.h"

namespace shadestep {
namespace {

// Calls `use` with the lesson and the machine that the arguments name, if both can be read.
template <typename Use>
ExitStatus with_lesson(const Arguments& arguments, const Use& use) {
  const Outcome<Machine> machine = read_machine(arguments);
  if (!machine) {
    return report(machine.failure());
  }
  ExitStatus status = ExitStatus::success;
  const auto lesson = load_lesson(arguments.files.front(), status);
  if (!lesson) {
    return status;
  }
  const std::optional<Failure> failure =
      check_no_overwriting(arguments, lesson->shader_path, lesson->start.scene);
  return failure ? report(*failure) : use(arguments, *lesson, *machine);
}

ExitStatus open_window(const Arguments& arguments, const ui::lessons::Lesson& lesson,
                       const Machine& machine) {
  const std::string digits = arguments.value("--page").value_or("1");
  const size_t page = number_in<size_t>(digits).value_or(0);
  if (page == 0 || page > lesson.pages.size()) {
    return report(
        wrong_value("--page", fmt::format("a number from 1 to {}", lesson.pages.size()), digits));
  }
  const std::optional<Failure> failure = ui::run_window(
      {.state = {.machine = machine},
       .screenshot = arguments.value("--screenshot").value_or(""),
       .opening = {ui::OpenLesson{lesson.name}, ui::LessonCommand(ui::TurnPage{page - 1})}});
  return failure ? report(*failure) : ExitStatus::success;
}

ExitStatus write_page(const Arguments& arguments, const ui::lessons::Lesson& lesson,
                      const Machine& machine) {
  if (const auto failure = check_may_share(arguments, lesson.shader_path, lesson.start.scene)) {
    return report(*failure);
  }
  return write_handout(arguments, lesson.source,
                       ui::handout::export_lesson(lesson, machine.new_runner(), machine.timeout,
                                                  [](size_t, size_t) { return true; }));
}

}  // namespace

std::shared_ptr<const ui::lessons::Lesson> load_lesson(const std::string& name,
                                                       ExitStatus& status) {
  const ui::lessons::Reading reading = ui::lessons::read_lesson(name);
  report(reading.source, reading.mistakes);
  if (!reading.lesson) {
    status = std::max(
        status, reading.source.files().empty() ? ExitStatus::usage : ExitStatus::shader_error);
  }
  return reading.lesson;
}

ExitStatus write_handout(const Arguments& arguments, const Source& source,
                         const ui::handout::Handout& handout) {
  const ExitStatus written = write_result(arguments, handout.html);
  if (written == ExitStatus::success && !handout.no_output.empty()) {
    warn("nothing was compared: " + handout.no_output);
  }
  return written == ExitStatus::success && handout.failure ? report(source, *handout.failure)
                                                           : written;
}

ExitStatus open_lesson(const Arguments& arguments) { return with_lesson(arguments, open_window); }

ExitStatus write_lesson_handout(const Arguments& arguments) {
  return with_lesson(arguments, write_page);
}

}  // namespace shadestep
