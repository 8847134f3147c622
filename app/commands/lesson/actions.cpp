#include "app/commands/lesson/actions.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "app/flags/arguments.h"
#include "app/flags/overwriting.h"
#include "app/flags/scene_flags.h"
#include "app/flags/sharing.h"
#include "app/reports/report.h"
#include "ui/handout/handout.h"
#include "ui/lessons/lesson_progress.h"
#include "ui/shell/window.h"

namespace shadestep {
namespace {

// Acts on the command's FILE, if it can be read, and if no output would replace a file that it
// names.
ExitStatus with_lesson(
    const Arguments& arguments,
    const std::function<ExitStatus(const ui::lessons::Lesson&, const Machine&)>& act) {
  const Machine machine = needed(read_machine(arguments));
  ExitStatus status = ExitStatus::success;
  const auto lesson = load_lesson(arguments.files.front(), status);
  if (!lesson) {
    return status;
  }
  needed(check_no_overwriting(arguments, lesson->shader_path, lesson->start.scene));
  for (const auto& linked : ui::lessons::links_of_pages(*lesson)) {
    needed(check_no_overwriting(arguments, *linked));
  }
  return act(*lesson, machine);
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
  const ExitStatus written = write_result(arguments.output(), handout.html);
  if (written == ExitStatus::success && !handout.no_output.empty()) {
    warn("nothing was compared: " + handout.no_output);
  }
  return written == ExitStatus::success && handout.failure ? report(source, *handout.failure)
                                                           : written;
}

ExitStatus open_lesson(const Arguments& arguments) {
  return with_lesson(arguments, [&](const ui::lessons::Lesson& lesson, const Machine& machine) {
    const size_t pages = lesson.pages.size();
    const size_t page =
        needed(read_count(arguments, "--page", fmt::format("a number from 1 to {}", pages), pages));
    const ui::OpenLesson open{lesson.name,
                              arguments.has("--page") ? std::optional(page - 1) : std::nullopt};
    return report_if_any(ui::run_window({.state = {.machine = machine},
                                         .screenshot = arguments.value("--screenshot").value_or(""),
                                         .opening = {open}}));
  });
}

ExitStatus write_lesson_handout(const Arguments& arguments) {
  return with_lesson(arguments, [&](const ui::lessons::Lesson& lesson, const Machine& machine) {
    needed(check_may_share(arguments, lesson.shader_path, lesson.start.scene,
                           ui::lessons::loose_files(lesson)));
    return write_handout(arguments, lesson.source,
                         ui::handout::export_lesson(lesson, machine.new_runner(), machine.timeout,
                                                    [](size_t, size_t) { return true; }));
  });
}

}  // namespace shadestep
